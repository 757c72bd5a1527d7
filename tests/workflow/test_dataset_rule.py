from workflow_support import TINY, planned, run

TARGET = "results/datasets/words/verdicts.csv"
KERNEL = """
import faithful_embedding as fe

matches = fe.pairwise(lambda a, b: sum(x == y for x, y in zip(a, b)))
"""


def test_a_data_set_reruns_when_its_file_or_its_kernel_changes(tmp_path):
    data, kernel = tmp_path / "words.csv", tmp_path / "kernel.py"
    data.write_text("word,class\n" + "aac,yes\naag,yes\nttg,no\nttc,no\n" * 3)
    kernel.write_text(KERNEL)
    entry = {"path": "words.csv", "text": "word", "kernel": "kernel.py:matches", "folds": 2}
    config = TINY | {"datasets": {"words": entry}}

    run(tmp_path, TARGET, config=config)
    assert not planned(tmp_path, TARGET, config=config)
    data.write_text(data.read_text() + "ttt,no\n")
    assert TARGET in run(tmp_path, TARGET, config=config).stdout.partition("rule dataset")[2]
    kernel.write_text(KERNEL.replace("==", "<="))
    assert TARGET in planned(tmp_path, TARGET, config=config)
