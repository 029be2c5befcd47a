import pickle

import networkx
import pytest

import treebuilder


def test_next_guess_follows_the_tree(serai):
    assert serai.next_guess([]) == "serai"
    assert serai.next_guess(["bbybb"]) == serai.root.next["BBYBB"].guess
    assert serai.next_guess(["GGGGG"]) is None
    assert serai.next_guess(["GGGGY", "BBBBB"]) is None
    with pytest.raises(treebuilder.InputError, match="4 tiles, not 5"):
        serai.next_guess(["BBBB"])


def test_a_tree_is_immutable_and_can_be_pickled(serai):
    with pytest.raises(TypeError):
        serai.root.next["GGGGY"] = serai.root
    assert pickle.loads(pickle.dumps(serai)) == serai


def test_the_graph_holds_every_node(serai):
    graph = serai.to_networkx()
    assert networkx.is_arborescence(graph)
    assert graph.nodes["root"]["answers"] == 2315
    assert sum(facts["turn"] for facts in graph.nodes.values() if not facts["probe"]) == 8151
    assert graph.edges["root", "root/BBYBB"]["feedback"] == "BBYBB"


def test_a_misspelt_option_is_refused():
    with pytest.raises(TypeError, match="max_guess"):
        treebuilder.build(max_guess=5)
