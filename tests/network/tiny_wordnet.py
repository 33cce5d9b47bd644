"""A WordNet database of six nouns. Offsets and sense keys are 3.1's: in 3.0, dog is 02084071 and oven is 03862676."""

DATABASE = {
    "data.noun": """\
  1 A licence, whose lines begin with spaces
00001740 03 n 01 entity 0 003 ~ 00015568 n 0000 ~ 03868196 n 0000 ~ 03862676 n 0000 | that which exists
00015568 03 n 02 animal 0 beast 0 003 @ 00001740 n 0000 ~ 02086723 n 0000 ~ 02332897 n 0000 | a living organism
02086723 05 n 02 dog 0 domestic_dog 0 001 @ 00015568 n 0000 | a domestic animal; "the dog barked"
02332897 05 n 01 mouse 0 001 @ 00015568 n 0000 | a small animal
03862676 06 n 01 orthopter 0 001 @ 00001740 n 0000 | a craft with flapping wings
03868196 06 n 01 oven 0 001 @ 00001740 n 0000 | an appliance for baking
""",
    "index.noun": """\
animal n 1 2 @ ~ 1 1 00015568
beast n 1 2 @ ~ 1 0 00015568
dog n 1 1 @ 1 1 02086723
domestic_dog n 1 1 @ 1 0 02086723
entity n 1 1 ~ 1 0 00001740
mouse n 1 1 @ 1 0 02332897
orthopter n 1 1 @ 1 0 03862676
oven n 1 1 @ 1 0 03868196
""",
    "index.sense": """\
animal%1:03:00:: 00015568 1 67
beast%1:03:00:: 00015568 1 4
dog%1:05:00:: 02086723 1 42
domestic_dog%1:05:00:: 02086723 1 0
entity%1:03:00:: 00001740 1 11
mouse%1:05:00:: 02332897 1 14
orthopter%1:06:00:: 03862676 1 0
oven%1:06:00:: 03868196 1 1
""",
    "noun.exc": "mice mouse\n",
    **{f"{kind}.{pos}": "" for kind in ("data", "index") for pos in ("verb", "adj", "adv")},
}
