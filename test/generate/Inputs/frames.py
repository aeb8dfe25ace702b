"""Holds the frames of seeded specifications against a plain enumeration."""

import itertools
import json
import random
import subprocess


def condition(dice, names, depth=0):
    """Its text is TSL, and also Python."""
    if depth == 2 or dice.random() < 0.5:
        return dice.choice(["", "not "]) + dice.choice(names)
    joint = dice.choice([" and ", " or "])
    return "(" + joint.join(condition(dice, names, depth + 1)
                            for _ in range(2)) + ")"


def specification(dice):
    names, categories = [], []
    for _ in range(dice.randint(1, 6)):
        choices = [(condition(dice, names) if names and dice.random() < 0.5
                    else None, f"P{dice.randrange(5)}")
                   for _ in range(dice.randint(1, 4))]
        names += [sets for _, sets in choices]
        categories.append(choices)
    return categories


def keys(categories, known=()):
    if not categories:
        return [()]
    values = {f"P{n}": f"P{n}" in known for n in range(5)}
    ways = [(position, known + (sets,))
            for position, (selector, sets) in enumerate(categories[0], 1)
            if eval(selector or "True", values)]
    return [(position,) + rest for position, then in ways or [(0, known)]
            for rest in keys(categories[1:], then)]


def listed(*options):
    output = subprocess.run(
        ["fep", "generate", "--tsl", "seeded.tsl", "--format", "json",
         *options], check=True, stdout=subprocess.PIPE).stdout
    return [tuple(map(int, frame["key"].split(".")[:-1]))
            for frame in json.loads(output)["frames"]]


def pairs(frames):
    return {pair for key in frames
            for pair in itertools.combinations_with_replacement(
                [pick for pick in enumerate(key) if pick[1]], 2)}


for seed in range(60):
    made = specification(random.Random(seed))
    with open("seeded.tsl", "w") as file:
        for category in made:
            print("Category:", file=file)
            for test, name in category:
                print("choice.", f"[if {test}]" if test else "",
                      f"[property {name}]", file=file)
    wanted, few = keys(made), listed("--pairwise")
    assert listed() == wanted, seed
    assert set(few) <= set(wanted) and len(set(few)) == len(few), seed
    assert pairs(few) == pairs(wanted), seed
print(seed + 1, "specifications agree")
