import base64
import csv
import hashlib
import io
import json
import re
import subprocess
import sys
from pathlib import Path

import nibabel
import numpy as np
import pytest

from tests.brain.oracle import write_mat
from wordkin import brain
from wordkin.tables import write_table


def test_evaluate_prints_json_and_text(run, study):
    status, out, err = run("brain evaluate data.npz -f true.csv -f wordnet --voxels 20 --json")
    models = json.loads(out)["models"]
    assert (status, err, list(models)) == (0, "", ["true", "wordnet", "combined"])
    expected = brain.evaluate(study.recordings, study.true, voxels=20).models["true"]
    assert (models["true"]["accuracy"], models["true"]["participants"]) == (expected.accuracy, expected.participants)
    assert models["true"]["interval"] == list(expected.interval)
    assert models["combined"]["chance"] is models["combined"]["p"] is None

    out = run("brain evaluate data.npz -f true.csv --voxels 20 --permutations 9 --by-word --by-voxel voxels.csv")[1]
    assert re.search(rf"\ntrue +{expected.accuracy:.3f} +{expected.interval[0]:.3f} to 1.000 +0\.\d+ +0\.1\n", out)
    assert re.search(rf"\nhot dog +{expected.words['hot dog']:.3f}\n", out)
    header, *rows = Path("voxels.csv").read_text().splitlines()
    assert (header, len(rows)) == ("participant,voxel,accuracy:true,r:true,ceiling", 3 * 120)


def test_a_leaking_scheme_comes_with_its_chance_level(run):
    _, out, err = run("brain evaluate data.npz -f true.csv -f wordnet --voxels all --combine paper-binary-vote --json")
    assert json.loads(out)["models"]["combined"]["chance"] > 0.53
    assert "can see the right answer" in err


@pytest.mark.slow
def test_the_report_is_self_contained_and_keeps_words_as_text(run, study):
    words = ["<script>alert(1)</script>", r"$\nope$", *study.words[2:]]
    write_mat(Path("P1.mat"), words, study.arrays["P1"])
    rows = [f"{word},{a},{b},{c}" for word, (a, b, c) in zip(words, study.true.values, strict=True)]
    Path("x.csv").write_text("\n".join(["word,a,b,c", *rows]))
    assert run("brain evaluate P1.mat -f x.csv --voxels 20 --report out.html")[0] == 0
    page = Path("out.html").read_text()
    assert re.findall(r'<img alt="([^"]+)" src="data:image/svg', page) == [
        *("Accuracy", "By participant", "By word", "P1: held-out r by voxel", "P1: predicted and observed")
    ]
    assert "&lt;script&gt;" in page
    assert not re.search(r"<script|<link|https?:", page)
    assert "100 shuffles" in page
    for fact in (
        "The noise ceiling is at least",
        "The baseline",
        "wordkin brain evaluate P1.mat -f x.csv",
        np.__version__,
    ):
        assert fact in page
    for name in "P1.mat", "x.csv":
        assert f"<td>{name}</td><td>{hashlib.sha256(Path(name).read_bytes()).hexdigest()}</td>" in page


@pytest.mark.slow
def test_rsa_prints_json_and_text_and_draws_its_matrices(run, study):
    words = ["<b>", *study.words[1:]]
    np.savez("data.npz", words=words, **study.arrays)
    write_table("x.csv", ["word", *"abc"], [words, *study.true.values.T])
    status, out, err = run("brain rsa data.npz -f x.csv --method pearson --resamples 50 --report out.html --json")
    expected = brain.rsa("data.npz", "x.csv", method="pearson", resamples=50)
    assert (status, err) == (0, "")
    assert json.loads(out) == json.loads(json.dumps(expected.to_dict()))
    page = Path("out.html").read_text()
    pictures = dict(re.findall(r'<img alt="([^"]+)" src="data:image/svg\+xml;base64,([^"]+)', page))
    assert list(pictures) == ["Correlation", "The distances"]
    assert b"&lt;b&gt;" in base64.b64decode(pictures["The distances"])
    text = run("brain rsa data.npz -f x.csv --method pearson")[1]
    assert re.search(rf"\nx +{expected.models['x'].correlation:.3f} ", text)


def test_features_can_be_read_back(run, study):
    assert run("brain features data.npz -f lesk -o lesk.csv")[0] == 0
    np.testing.assert_allclose(*(brain.features(space, study.words).values for space in ("lesk.csv", "lesk")))
    Path("words.txt").write_text("dog\n")
    Path("anchors.txt").write_text("dog\nquickly\n")
    assert run("brain features words.txt -f lin --anchors anchors.txt")[1] == "word,dog,quickly\ndog,1,0\n"


@pytest.mark.slow
def test_predict_and_decode_through_every_format(run, study):
    write_mat(Path("P1.mat"), study.words[1:], study.arrays["P1"][:, 1:])
    line = "brain predict P1.mat -f true.csv --voxels 20 --word dog"
    for name in "dog.npy", "dog.nii.gz", "dog.png", "dog.csv":
        assert run(f"{line} -o {name}") == (0, "", "")
    image = np.load("dog.npy")[0]
    assert np.corrcoef(image, study.arrays["P1"][:, 0].mean(axis=0))[0, 1] > 0.7
    assert Path("dog.png").read_bytes().startswith(b"\x89PNG")
    row, volume = next(csv.DictReader(io.StringIO(run(line)[1]))), nibabel.load("dog.nii.gz")
    index = np.linalg.solve(volume.affine, [*(float(row[axis]) for axis in "xyz"), 1])[:3].round().astype(int)
    assert [volume.get_fdata()[tuple(index)], float(row["dog"])] == pytest.approx([image[0]] * 2)

    Path("words.txt").write_text("cat\ndog\nbarn\n")
    for name in "dog.npy", "dog.nii.gz", "dog.csv":
        out = run(f"brain decode P1.mat -f true.csv --voxels 20 --image {name} --candidates words.txt -k 1 --json")[1]
        assert json.loads(out) == [{"rank": 1, "word": "dog", "correlation": pytest.approx(1)}]
    assert " dog " in run("brain decode data.npz -f true.csv -p P1 --voxels 20 --held-out dog -k 1")[1]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("evaluate data.npz -f true.csv --report true.csv", "also an input"),
        ("evaluate . -f true.csv --report data.npz", "also an input"),
        ("features true.csv -f lin -o true.csv", "also an input"),
        ("evaluate data.npz -f true.csv --report absent/out.html", "No such file"),
        ("rsa data.npz -f true.csv --report true.csv", "also an input"),
        ("rsa data.npz -f category", "needs the words' categories"),
        ("evaluate data.npz -f true.csv --region V1", "no region 'V1'"),
        ("evaluate data.npz -f true.csv --report out.html -p P9", "no participant 'P9'"),
        ("evaluate absent.mat -f true.csv", "absent.mat: No such file"),
        ("predict data.npz -f true.csv -w zebra -p P1 --voxels 20", "no row for 'zebra'"),
        ("predict data.npz -f wordnet -w zebra -p P9", "no participant 'P9'"),
        ("predict data.npz -f wordnet -w zebra -p P1 --voxels 20 -o out.nii", "no voxel coordinates"),
    ],
)
def test_mistakes_get_one_line_and_touch_no_file(run, line, message):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    status, out, err = run(f"brain {line}")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert message in err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_pickled_image_is_not_loaded(run):
    np.save("image.npy", np.array([{}], object))
    assert "not an .npy file of numbers" in run("brain decode data.npz -f true.csv -p P1 --image image.npy")[2]


@pytest.mark.slow
def test_without_the_extra_the_test_runs_and_the_rest_names_it(run):
    program = """
import sys
sys.modules.update(dict.fromkeys(["sklearn", "matplotlib", "nibabel", "jinja2", "pooch"]))
from wordkin.cli import main
line = "brain evaluate data.npz -f true.csv --voxels 20".split()
print(main(line), main([*line, "--report", "out.html"]))
from wordkin.brain import Encoder
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.endswith("0 1\n")
    assert re.findall(r"(?m)rror: this needs (\w+), from the 'brain' extra", done.stderr) == ["jinja2", "sklearn"]
