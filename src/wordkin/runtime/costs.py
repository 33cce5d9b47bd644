"""Rough times, in seconds on one core, that decide when to load Numba and how to cut work into chunks.

No score depends on them, and being wrong by a factor of three costs little.
"""

# Loading compiled code.
FIRST_LOAD = 0.25  # with Numba itself
LATER_LOAD = 0.002
CALLS_THAT_MAKE_A_LOOP = 32  # a program that calls a kernel this often will go on, however small each call is

# One chunk of a batch: long enough to hide Python's part, and short enough for Ctrl-C.
CHUNK = 0.02

# Compiled, for one pair of senses.
TAXONOMY_PAIR = 4e-8
COSINE_PAIR = 1e-7  # for each cosine that the measure takes
HYBRID_PAIR = 2e-7
SIMILAR_PAIR = 4e-7
POOLED_PAIR = 1e-7  # `similar` on whole words, which never visits the pairs
LESK_PAIR = 1.5e-6
HSO_PAIR = 3e-6
PYTHON_SLOWDOWN = 300  # of any of these when it is not compiled

NUMPY_NUMBER = 1e-9  # one number of a vector that NumPy gathers and multiplies
NUMPY_SUM = 3e-9  # one number of a vector that NumPy adds to a few others

# Not compiled, for one item of a kernel's work.
LOOKUP_TERM = 3e-6
LOOKUP_BYTE = 1e-7
SWEEP_CELL = 4e-6  # of a taxonomy measure's matrix
ARITHMETIC_CELL = 1e-6  # a few operations on each cell: folding senses into words, scaling, blending
BEST_CELL = 1e-7  # keeping a row's best cells
HSO_ROW = 0.05
POOL_NUMBER = 1e-7  # one number of one sense's vector
POOL_TERM = 12 * POOL_NUMBER  # clearing and rescaling, for one number of a term's vector
PRODUCT_NUMBER = 3e-7  # one number in a dot product
WINDOW_NUMBER = 1e-5  # one number of a word's vector, through all its windows
KIN_OF_SYNSET = 3e-4
SIMILAR_LISTED_PAIR = 1e-4  # given its cosine, as is the next
SIMILAR_CELL = 5e-6
STABILITY_CELL = 1e-6  # one voxel of one fold, for two presentations
SKILL_STEP = 5e-6  # one word of one fold, for one penalty
MARGIN_CELL = 5e-6  # one voxel of one fold, as is the next
AGREEMENT_CELL = 3e-6
