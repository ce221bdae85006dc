from algebench_widgets.wording.phrase import Template


class Solid(Template):
    TITLE = "Solid"
    SUMMARY = "of revolution, by disks, washers or shells"
    DRAWN = "The region, its mirror image in the axis, and the shape that one slice sweeps out."
    AXIS = "Axis of revolution"
    SLICE = "Place of the slice, from 0 to 1"
    SLICE_SYMBOL = r"\text{slice}"
    VOLUME = r"\text{{volume}}"
    SURFACE = r"\text{{surface swept by }} {f}"

    ACROSS = "A slice across the axis sweeps out a disk or a washer. The volume adds them up."
    ALONG = "A slice along the axis sweeps out a shell. The volume adds them up."
    OVERLAP = "The axis runs through the region, and what both sides sweep out is counted once."
    TWO_PARTS = "The short side adds what the long side's shells do not cover: ${integral}$."


class Ways(Template):
    DISKS = r"Each slice sweeps out a disk, whose area is $\pi R^2$."
    WASHERS = r"Each slice sweeps out a washer, whose area is $\pi R^2 - \pi r^2$."
    SHELLS = r"Each slice sweeps out a shell, whose area is $2 \pi r h$."


class Sizes(Template):
    NAME = "Slice the solid"
    DISKS = "The radius is $R = {first}$."
    WASHERS = "The outer radius is $R = {first}$, and the inner radius is $r = {second}$."
    SHELLS = "The radius is $r = {first}$, and the height is $h = {second}$."
