"""The book as published, with no edition."""

from widgets.project import Project

PUBLISHED = Project()
