"""A recipe that no longer fits the code must fail, and not be applied somewhere else."""

import pytest

from tests.recipes.following import blocks, patched


def test_hunks_are_applied_by_their_context():
    assert patched("a\n\nb\nc\n", " a\n\n+new\n@@\n-c\n+d\n") == "a\n\nnew\nb\nd\n"


@pytest.mark.parametrize("diff", [" gone\n+x\n", " twice\n+x\n", " onc\n+x\n", "+x\n", "once\n"])
def test_a_hunk_must_fit_whole_lines_in_one_place(diff):
    with pytest.raises(AssertionError):
        patched("once\ntwice\ntwice\n", diff)


def test_a_block_belongs_to_the_file_named_since_the_last_block():
    recipe = "1. In `tablectl/a.py`:\n\n   ```diff\n    a\n   ```\n\nThen:\n```toml\nb = 1\n```\n"
    assert list(blocks(recipe)) == [("tablectl/a.py", "diff", " a\n"), (None, "toml", "b = 1\n")]
