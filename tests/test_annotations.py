import ast
from pathlib import Path

import luckdesk


def test_no_field_hides_a_name_that_its_class_annotates_with():
    """Python 3.14 reads annotations once the class is whole, and would find the field."""
    hidden = []
    for path in Path(luckdesk.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            body = node.body if isinstance(node, ast.ClassDef) else []
            fields = [each for each in body if isinstance(each, ast.AnnAssign)]
            own = {each.target.id for each in fields}
            own |= {each.name for each in body if isinstance(each, ast.FunctionDef)}
            used = (name for each in fields for name in ast.walk(each.annotation))
            hidden += [(path.name, n.id) for n in used if isinstance(n, ast.Name) and n.id in own]
    assert hidden == []
