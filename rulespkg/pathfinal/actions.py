"""What pathFinal Fantasy adds to the action table."""

from rulespkg.pf1.turn.actions import Action, maneuver

HAMSTRING = maneuver("hamstring")._replace(anchor="pathfinal-hamstring")
THROW = maneuver("throw")._replace(anchor="pathfinal-throw")
SCAN = Action("scan", "unstated", "varies", "pathfinal-scanned", aliases=("scanning",))
