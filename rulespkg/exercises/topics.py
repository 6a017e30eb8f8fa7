"""Every topic, by id."""

from rulespkg.exercises import d20_rolls, damage, pathfinal, pathways, scentfinder, three_action

TOPICS = {
    topic.id: topic
    for module in (d20_rolls, damage, pathfinal, three_action, pathways, scentfinder)
    for topic in module.TOPICS
}
