import io

import numpy as np
import pandas as pd
import pytest

import faithful_embedding as fe

pytestmark = pytest.mark.filterwarnings("error")
BARE = "0.5,1200.25,good\n1.5,-3.5,bad\n2.25,4,good\n0.1,7e-3,bad\n"
CLEAN = "width,height,kind\n" + BARE
FEATURES = [[0.5, 1200.25], [1.5, -3.5], [2.25, 4], [0.1, 0.007]]
CLASSES = ["good", "bad", "good", "bad"]


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        (tmp_path / "d.csv").write_bytes(content.encode())
        return fe.read_dataset(tmp_path / "d.csv", **options)

    return read


def assert_clean(data):
    assert (data[0].tolist(), data[1].tolist()) == (FEATURES, CLASSES)


SAVED = {
    "clean": CLEAN,
    "no header": BARE,
    "bom and no header": "\ufeff" + BARE,
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "decimal commas and no header": BARE.replace(",", ";").replace(".", ","),
    "decimal commas and tabs": CLEAN.replace(",", "\t").replace(".", ","),
    "crlf and blank rows": CLEAN.replace("\n", "\r\n\r\n"),
    "spaces": CLEAN.replace(",", " , "),
    "typographic minus": CLEAN.replace("-3.5", "−3.5"),
}


@pytest.mark.parametrize("form", SAVED)
def test_files_as_people_save_them(read, form):
    assert_clean(read(SAVED[form]))


def test_other_formats(tmp_path):
    frame = pd.read_csv(io.StringIO(CLEAN))
    frame.to_excel(tmp_path / "d.xlsx", index=False)
    frame.to_parquet(tmp_path / "d.parquet")
    for name in "d.xlsx", "d.parquet":
        assert_clean(fe.read_dataset(tmp_path / name, target="kind"))


def test_floats_come_back_to_the_bit(tmp_path, rng):
    table = np.column_stack([rng.normal(size=(40, 5)) ** 9, np.arange(40) % 2])
    np.save(tmp_path / "d.npy", table)
    pd.DataFrame(table).to_parquet(tmp_path / "d.parquet")
    np.savetxt(tmp_path / "d.csv", table, delimiter=",")
    for name in "d.npy", "d.parquet", "d.csv":
        features, classes = fe.read_dataset(tmp_path / name)
        assert np.array_equal(features, table[:, :-1])
        assert (classes.dtype, classes.tolist()) == (np.int64, [0, 1] * 20)


def test_columns_go_by_name_or_position(read):
    for options in {"target": "KIND ", "drop": "Width"}, {"target": 2, "drop": [-3]}:
        assert read(CLEAN, **options)[0].tolist() == [row[1:] for row in FEATURES]


def test_missing_cells_are_counted_and_stay_numbers(read):
    with pytest.warns(UserWarning, match="3 missing cells in 2 rows.*row 1, column 1"):
        features, _ = read("?,1,a\n,NA,b\n2,3,a\n4,5,b\n")
    np.testing.assert_array_equal(features, [[np.nan, 1], [np.nan, np.nan], [2, 3], [4, 5]])


def test_true_and_false_are_features(read):
    assert read("on,kind\nTRUE,a\nfalse,b\nno,a\nyes,b\n", target="kind")[0].tolist() == [
        [1],
        [0],
        [0],
        [1],
    ]


def test_strings_beside_ids_that_are_mostly_numbers(read):
    rows = "+,S10,\t\tacgt\n+,867,\t\tggta\n-,1169,\t\tttac\n-,802,\t\tcata\n+,AMPC,\tgg\n"
    for content in rows, "class,id,sequence\n" + rows:
        strings, classes = read(content, target=0, text=2)
        assert (strings.tolist(), "".join(classes)) == (
            ["acgt", "ggta", "ttac", "cata", "gg"],
            "++--+",
        )


@pytest.mark.parametrize(
    ("content", "notice"),
    [
        ("Sizes\n\n" + CLEAN, "skipped row 1 as a title: 'Sizes'"),
        (pd.read_csv(io.StringIO(CLEAN)).to_csv(), "left out the first column as row names"),
        (CLEAN.replace("4,good", "4,GOOD"), "read the class 'GOOD' as 'good'"),
    ],
)
def test_what_is_tidied_is_reported(read, content, notice):
    with pytest.warns(UserWarning, match=notice):
        assert_clean(read(content))


@pytest.mark.parametrize(
    ("content", "notice"),
    [
        (CLEAN + "1,2,god\n", "may be typos: 'god'"),
        ("1.200;a\n3;b\n4;a\n5;b\n", "'1.200'; its point is read as a decimal mark"),
    ],
)
def test_what_is_suspect_is_reported(read, content, notice):
    with pytest.warns(UserWarning, match=notice):
        read(content)


@pytest.mark.parametrize("first", ["400,410,kind", "400,peak,kind", "0,1,2"])
def test_a_first_row_that_could_be_either(read, first):
    with pytest.raises(ValueError, match=r"row 1 could be a header or data.*header=True"):
        read(f"{first}\n{BARE}")
    assert_clean(read(f"{first}\n{BARE}", header=True))


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("", {}, "the file is empty"),
        ("width,height,kind\n", {}, "a header but no data"),
        ("a,kind\n1,2,3,x\n4,5,6,y\n", {}, "row 1 has 2 field"),
        (CLEAN + "1,good\n", {}, "row 6 has 2 field"),
        (CLEAN.replace("bad", "good"), {}, "column 3, has one class, 'good'; set target="),
        ("".join(f"1,{n}\n" for n in range(30)), {}, "30 values in 30 rows"),
        (CLEAN + "1,2,?\n", {}, "row 6, column 3 has no class"),
        (CLEAN + "1,tall,bad\n", {}, r"row 6, column 2 \('height'\) holds 'tall'.*drop=\[1\]"),
        (CLEAN + "1,1e999,bad\n", {}, "'1e999', which is not a plain finite number"),
        ("x,y,good\n" + BARE, {}, "could be a header or data"),
        ("1,5;a\n2.5;b\n3;a\n4;b\n", {}, "'1,5' but .*'2.5'"),
        ("1,200\ta\n3\tb\n4\ta\n5\tb\n", {}, "'1,200', where the comma could mark thousands"),
        (CLEAN, {"target": "label"}, r"target='label' names none of the columns \('width',"),
        (CLEAN, {"target": 3}, "positions are 0 to 2"),
        (CLEAN, {"target": "kind", "header": False}, "needs a header"),
        (CLEAN.replace("height", "width"), {"drop": ["width"]}, "names 2 of the columns"),
        (CLEAN, {"drop": [0, 1]}, "no column is left"),
        (CLEAN, {"text": "kind"}, "also the target"),
    ],
)
def test_what_is_wrong_gets_one_line(read, content, options, cause):
    with pytest.raises(ValueError, match=f"d.csv: .*{cause}") as raised:
        read(content, **options)
    assert "\n" not in str(raised.value)
