import csv
import io


def rows(result):
    assert result.status == 0, result.err
    return list(csv.reader(io.StringIO(result.out)))


def test_the_table_is_copied_with_a_label_and_a_score(cli, write):
    write("answers.csv", "id,answer\n007,my poodle\n008,xyzzy\n009,\n010,Lorries\n")
    write("labels.txt", "animal\nvehicle\nlorry\n")
    result = cli("match answers.csv labels.txt")
    found = rows(result)
    assert found[0] == ["id", "answer", "label", "score"]
    assert [row[:3] for row in found[1:]] == [
        ["007", "my poodle", "animal"],
        ["008", "xyzzy", ""],
        ["009", "", ""],
        ["010", "Lorries", "lorry"],
    ]
    assert [row[3] for row in found[2:]] == ["NaN", "NaN", "0.99"]
    assert "'xyzzy'" in result.err


def test_lists_whose_lines_hold_commas(cli, write):
    write("items.txt", "beer, wine and cider\nsmall, fast cars\nripe bananna\n")
    write("labels.txt", "Food, Beverages & Tobacco\nCars, Trucks & Vans\n")
    header, *found = rows(cli("match items.txt labels.txt -k 2 --explain"))
    assert header == ["item", "label", "score", "label_2", "score_2", "why"]
    assert [row[1][:4] for row in found] == ["Food", "Cars", "Food"]
    assert found[2][-1].endswith("Read 'bananna' as 'banana'.")


def test_a_doubt_about_the_labels_names_their_flag(cli, write):
    write("items.txt", "poodle\n")
    write("labels.csv", "animal,beast\nvehicle,car\nfood,dish\n")
    assert "--label-column" in cli("match items.txt labels.csv").err
    assert rows(cli("match items.txt labels.csv --label-column 2"))[1][:2] == ["poodle", "beast"]
