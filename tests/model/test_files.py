import os

import pytest

from treebuilder import InputError
from treebuilder.model.files import write_atomically


def test_one_failure_leaves_every_earlier_file_whole(tmp_path, write):
    earlier = write("earlier", "a.json")
    with pytest.raises(InputError, match="Cannot write"):
        write_atomically({earlier: b"new", tmp_path / ("x" * 300) / "b.json": b"new"})
    assert earlier.read_text() == "earlier"
    assert os.listdir(tmp_path) == ["a.json"]


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege there, and modes differ")
def test_a_link_and_its_permissions_are_kept(tmp_path, write):
    target, link = write("earlier"), tmp_path / "link"
    target.chmod(0o600)
    link.symlink_to(target)
    write_atomically({link: b"new"})
    assert (link.is_symlink(), target.read_text()) == (True, "new")
    assert target.stat().st_mode & 0o777 == 0o600
