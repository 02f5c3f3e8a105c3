"""Invented stories, for training small models."""

import random

from heady import extract, training_groups

MEN = ["Daniel Moore", "Peter Walsh", "Thomas Reed", "Victor Hale"]
WOMEN = ["Anna Brooks", "Laura Finch", "Sarah Young", "Emma Clarke"]
WEDDING = [
    "{a} marries {b}",
    "{a} ties the knot with {b}",
    "{a} exchanges vows with {b}",
    "{a} walks down the aisle with {b}",
]
LAWSUIT = ["{a} sues {b}", "{b} is sued by {a}", "{a} files a lawsuit against {b}"]


def story(collect, titles, a, b):
    return collect(*((title.format(a=a, b=b), "") for title in titles))


def groups_of(collect, titles, count, seed=0):
    choose = random.Random(seed).choice
    return [
        training_groups(extract(story(collect, titles, choose(MEN), choose(WOMEN))))
        for _ in range(count)
    ]
