"""The eighteen weapon groups."""

from typing import NamedTuple


class WeaponGroup(NamedTuple):
    name: str
    members: tuple[str, ...]
    also: str  # what else belongs, if the list is open


def _group(name: str, members: str, also: str = "") -> WeaponGroup:
    return WeaponGroup(name, tuple(members.split("; ")) if members else (), also)


WEAPON_GROUPS = (
    _group(
        "Axes",
        "bardiche; battleaxe; boarding axe; collapsible kumade; dwarven double waraxe; dwarven longaxe; dwarven "
        "maulaxe; dwarven waraxe; gandasa; greataxe; handaxe; heavy pick; hooked axe; hurlbat; knuckle axe; kumade;"
        " light pick; mattock; orc double axe; pata; throwing axe; tongi",
    ),
    _group(
        "Heavy Blades",
        "Aldori dueling sword; ankus; bastard sword; chakram; cutlass; double chicken saber; double walking stick "
        "katana; elven curve blade; estoc; falcata; falchion; flambard; great terbutje; greatsword; katana; "
        "khopesh; longsword; nine-ring broadsword; nodachi; rhoka sword; sawtooth sabre; scimitar; scythe; "
        "seven-branched sword; sharpened combat scabbard; shotel; switchscythe; temple sword; terbutje; two-bladed "
        "sword",
    ),
    _group(
        "Light Blades",
        "bayonet; blade boot; brass knife; butterfly sword; chakram; dagger; deer horn knife; dogslicer; gladius; "
        "hunga munga; kama; kerambit; kukri; kunai; machete; manople; pata; quadrens; rapier; ratfolk tailblade; "
        "sea-knife; short sword; sica; sickle; starknife; switchblade knife; sword cane; swordbreaker dagger; "
        "tailblade; wakizashi; war razor",
    ),
    _group(
        "Bows",
        "composite longbow; composite shortbow; longbow; shortbow; thorn bow",
    ),
    _group(
        "Close",
        "armor spikes; barbazu beard; bayonet; blade boot; brass knuckles; cestus; dan bong; dwarven boulder helm; "
        "emei piercer; fighting fan; garrote; gauntlet; heavy shield; hook hand; iron brush; klar; light shield; "
        "madu; mere club; punching dagger; rope gauntlet; sap; scizore; shield spikes; spiked gauntlet; tekko-kagi;"
        " tonfa; unarmed strike; wooden stake; wushu dart",
    ),
    _group(
        "Crossbows",
        "crank crossbow (heavy); crank crossbow (light); double crossbow; gastraphetes; hand crossbow; heavy "
        "crossbow; launching crossbow; light crossbow; repeating hand crossbow; repeating heavy crossbow; repeating"
        " light crossbow; slaver's crossbow (heavy); slaver's crossbow (light); stonebow; tube arrow shooter; "
        "underwater heavy crossbow; underwater light crossbow",
    ),
    _group(
        "Double Weapons",
        "battle ladder; bo staff; boarding gaff; chain spear; dire flail; double walking stick katana; "
        "double-chained kama; dwarven double waraxe; dwarven urgrosh; gnome hooked hammer; halfling double sling; "
        "kusarigama; monk's spade; orc double axe; quarterstaff; taiaha; two-bladed sword; weighted spear",
    ),
    _group(
        "Firearms",
        "",
        "any light, one-handed, two-handed or siege firearm",
    ),
    _group(
        "Flails",
        "battle poi; bladed scarf; cat-o'-nine-tails; chain spear; dire flail; double-chained kama; dwarven "
        "dorn-dergar; flail; flailpole; flickmace; flindbar; flying blade; gnome pincher; halfling rope-shot; heavy"
        " flail; kusarigama; kyoketsu shoge; meteor hammer; morningstar; nine-section whip; nunchaku; sansetsukon; "
        "scorpion whip; spiked chain; urumi; whip",
    ),
    _group(
        "Hammers",
        "aklys; battle aspergillum; club; combat scabbard; dwarven longhammer; dwarven maulaxe; earth breaker; "
        "greatclub; hanbo; heavy mace; knobkerrie; light hammer; light mace; mere club; piston maul; planson; "
        "taiaha; tetsubo; wahaika; warhammer",
    ),
    _group(
        "Kobold Tail Attachment",
        "long lash; pounder; razored tail attachment; spiked tail attachment; sweeper",
    ),
    _group(
        "Monk",
        "bo staff; brass knuckles; butterfly sword; cestus; dan bong; deer horn knife; double chicken saber; "
        "double-chained kama; emei piercer; fighting fan; hanbo; jutte; kama; kusarigama; kyoketsu shoge; lungchuan"
        " tamo; monk's spade; nine-ring broadsword; nine-section whip; nunchaku; quarterstaff; rope dart; sai; "
        "sansetsukon; seven-branched sword; shang gou; shuriken; siangham; tiger fork; tonfa; tri-point "
        "double-edged sword; unarmed strike; urumi; wushu dart",
    ),
    _group(
        "Natural",
        "bite; claw; gore; tail; unarmed strike; wing",
        "any other natural weapon",
    ),
    _group(
        "Polearms",
        "bardiche; bec de corbin; bill; boarding gaff; crook; fauchard; flailpole; glaive; glaive-guisarme; "
        "guisarme; halberd; hooked lance; horsechopper; lucerne hammer; mancatcher; monk's spade; naginata; "
        "nodachi; ogre hook; ranseur; ripsaw glaive; tiger fork",
    ),
    _group(
        "Samurai",
        "dagger; double walking stick katana; fullblade; hanbo; katana; longspear; naginata; nodachi; quarterstaff;"
        " shortspear; spear; tetsubo; wakizashi",
    ),
    _group(
        "Siege Weapons",
        "ballista; bombard; catapult; corvus; firedrake; firewyrm; gallery; ram; siege tower; springal; trebuchet",
        "any other siege engine",
    ),
    _group(
        "Spears",
        "amentum; barbed spear; boar spear; boarding pike; chain spear; doru; elven branched spear; flask pike; "
        "harpoon; injection spear; javelin; lance; longspear; orc skull ram; pilum; planson; sarissa; shortspear; "
        "sibat; spear; spear-sling; syringe spear; tiger fork; totem spear; trident; weighted spear",
    ),
    _group(
        "Thrown",
        "aklys; amentum; atlatl; blowgun; bolas; boomerang; chakram; club; crystal chakram; dagger; dart; deer horn"
        " knife; dire bolas; doru; flask thrower; grappling hook; halfling double sling; halfling sling staff; "
        "harpoon; hunga munga; hurlbat; javelin; jolting dart; kestros; knobkerrie; kunai; lasso; light hammer; "
        "net; phaleros; poisoned sand tube; rope dart; shortspear; shrillshaft javelin; shuriken; sibat; sling; "
        "sling glove; snag net; spear; starknife; stingchuck; syringe spear; throwing arrow cord; throwing axe; "
        "throwing shield; trident; wahaika; wushu dart",
    ),
)
