import json

from vision.cards.scoring import score


def test_names_are_counted_by_source_and_a_card_named_twice_is_wrong_once(tmp_path):
    labels = {
        "hand-1.jpg": {"on_top": ["1O"], "covered": ["2O"]},
        "table-1.jpg": {"on_top": ["3O"], "covered": []},
    }
    (tmp_path / "labels.json").write_text(json.dumps(labels))
    said = {
        "hand-1.jpg": [("1O", True), ("1O", False), ("2O", False)],
        "table-1.jpg": [("4O", True)],
    }
    sources, mistakes = score(tmp_path, lambda path: said[path.name])
    assert [sources["all"][n] for n in ("on_top_named", "named", "wrong", "sure_and_wrong")] == [
        1,
        2,
        2,
        1,
    ]
    assert sources["table"]["named"] == 0
    assert mistakes[1] == "table-1.jpg: missed 3O; wrong 4O"
