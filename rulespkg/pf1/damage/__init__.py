"""What a hit does. `reading` and `defence_text` describe one, and `procedure.plan_hit` works it out."""
