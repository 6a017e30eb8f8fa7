"""What import-linter cannot check about the layout."""

import ast
from collections import Counter

from widgets.web.runtime import imports

TREES = {path: ast.parse(source) for path, source in imports.sources(imports.OURS).items()}


def test_no_folder_imports_a_private_module_of_another():
    def trespasses(path):
        package = path.rpartition("/")[0].replace("/", ".")
        names = (name for name in imports.imported(TREES[path], package) if name.startswith("widgets."))
        return [(path, name) for name in names if "._" in name and name.partition("._")[0] != package]

    assert [each for path in TREES for each in trespasses(path)] == []


def test_a_class_name_is_used_once():
    classes = [
        (path, node.name) for path, tree in TREES.items() for node in tree.body if isinstance(node, ast.ClassDef)
    ]
    uses = Counter(name for _, name in classes)
    assert [(path, name) for path, name in classes if uses[name] > 1] == []
