"""The round's options weighed against each other: a sentence of advice, and a chart across ACs."""

from collections.abc import Iterator, Sequence

from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import listed, signed, spanning
from rulespkg.pf1.odds.advice import Comparison, compare, telling_acs
from rulespkg.pf1.odds.landing import Against
from rulespkg.pf1.odds.planning import AttackRoll, plan_round, trades
from rulespkg.pf1.odds.rounds import mean_damage
from rulespkg.pf1.odds.sides import Tactics
from rulespkg.pf1.odds.sweep import shares_tables, sweep
from widgets.calculators.table._attack_inputs import AttackSetup
from widgets.framework.answer import Value, decimal
from widgets.framework.figures import Chart, Series

PLAIN, DEFENSIVE = "No option", "Fighting defensively"
MOST_TO_FINISH = 300  # hit points; past this the chart would be slow to draw


class OptionComparison:
    def __init__(self, rules: Ruleset, scene: AttackSetup, against: Against) -> None:
        self._rules, self._scene, self._against = rules, scene, against
        self._this_round = against
        attacker, tactics = scene.attacker, scene.tactics
        rolls, self._later = self._rolls(tactics), ""
        if (worn := against.worn_down(rolls)) != scene.target.defences:
            bare = Against(rules, worn)
            later = decimal(mean_damage(bare.round(rolls)), 1)
            self._later = f"Its Guard is counted. Once that is spent, a round averages {later}."
            if not mean_damage(against.round(rolls)):
                self._against = bare  # no option gets through this round, so weigh them for the rounds that follow
        powered = tactics._replace(power_attack=True)
        found = trades(rules, attacker, attacker.attacks[0], powered)[0] if attacker.bab is not None else []
        self._trade = next((each for each in found if not each.refusal), None)
        self._refusals = [f"{each.refusal}." for each in found if each.refusal and tactics.power_attack]
        self._options = {PLAIN: self._rolls(tactics._replace(power_attack=False))}
        self._options |= {self._trade.name: self._rolls(powered)} if self._trade else {}
        self._acs = telling_acs(self._options, scene.target.ac)
        self._compared = self._compare(self._options) if self._trade else None

    @property
    def facts(self) -> list[Value]:
        if not (self._compared and self._trade):
            return []
        ac = self._scene.target.ac
        return [
            Value("best", self._compared.best(ac), ""),
            Value("mean_with_power_attack", float(self._compared.mean(self._trade.name, ac)), ""),
            Value("mean_without_power_attack", float(self._compared.mean(PLAIN, ac)), ""),
        ]

    def notes(self) -> Iterator[str]:
        attacker, tactics, block = self._scene.attacker, self._scene.tactics, self._scene.own_block
        yield from filter(None, [self._later, *self._refusals])
        if self._compared and self._trade:
            lacks = self._trade.needs and not block.has_feat(self._trade.name)
            yield self._advice(self._compared, self._trade.name) + (f" It takes {self._trade.needs}." if lacks else "")
        elif attacker.bab is None:
            yield "Enter your base attack bonus to see whether Power Attack pays here."
        if guarded := trades(self._rules, attacker, attacker.attacks[0], tactics)[1]:
            open_, careful = (
                mean_damage(self._against.round(self._rolls(each)))
                for each in (tactics._replace(defensively=False, expertise=False), tactics)
            )
            gain = signed(sum(each.gain.value for each in guarded))
            names = listed(each.name for each in guarded)
            yield f"{names}: {gain} to your AC, for {decimal(open_ - careful, 1)} less damage a round."

    def chart(self) -> Chart:
        tactics = self._scene.tactics
        careful = {DEFENSIVE: self._rolls(tactics._replace(power_attack=False, defensively=True))}
        means = {**(self._compared or self._compare(self._options)).means}
        means |= {} if tactics.defensively else self._compare(careful).means
        return Chart(
            "Average damage against each AC" + (", fighting defensively" if tactics.defensively else ""),
            "Target's printed AC",
            "Damage a round",
            [Series(name, list(zip(self._acs, map(float, each), strict=True))) for name, each in means.items()],
            marks=[(self._scene.target.ac, "this target")],
        )

    def finishing(self, hp_left: int) -> Iterator[Chart]:
        """The best average is not always the surest end, so a target near its end gets a chart of its own."""
        changes = [ac - self._scene.target.ac for ac in self._acs]
        rounds = {name: self._this_round.rounds(rolls, changes) for name, rolls in self._options.items()}
        if 0 < hp_left <= MOST_TO_FINISH and all(shares_tables(each[0]) for each in rounds.values()):
            chances = {name: [float(point.reach) for point in sweep(each, hp_left)] for name, each in rounds.items()}
            yield Chart(
                "The chance to drop it this round, against each AC",
                "Target's printed AC",
                "Chance",
                [Series(name, list(zip(self._acs, each, strict=True))) for name, each in chances.items()],
                percent=True,
                marks=[(self._scene.target.ac, "this target")],
            )

    def _rolls(self, tactics: Tactics) -> Sequence[AttackRoll]:
        return plan_round(self._rules, self._scene.attacker, self._scene.target, tactics).rolls

    def _compare(self, options: dict[str, Sequence[AttackRoll]]) -> Comparison:
        return compare(self._against, options, self._scene.target.ac, self._acs)

    def _advice(self, compared: Comparison, option: str) -> str:
        ac = self._scene.target.ac
        using, without = compared.mean(option, ac), compared.mean(PLAIN, ac)
        if using == without:
            return f"{option} makes no difference here."
        places = next((each for each in (1, 2, 3) if decimal(using, each) != decimal(without, each)), 4)
        figures = f"{decimal(using, places)} a round with it, {decimal(without, places)} without."
        verdict = f"Use {option}: {figures}" if using > without else f"Leave {option} off: {figures}"
        stretches = compared.stretches
        if len(stretches) == 1:
            return f"{verdict} That holds at every AC."
        other = [
            _span(acs, first=at == 0, last=at == len(stretches) - 1)
            for at, (best, acs) in enumerate(stretches)
            if ac not in acs and best != compared.best(ac)
        ]
        return f"{verdict} It {'stops paying' if using > without else 'pays'} at AC {listed(other)}."


def _span(acs: range, first: bool, last: bool) -> str:
    if last or first:
        return f"{acs[0]} or more" if last else f"{acs[-1]} or less"
    return spanning(acs[0], acs[-1])
