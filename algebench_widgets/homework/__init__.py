"""Homework: items become checked variants, which go out to a class and come back as marks.

items, draws, templates   read an item, draw its numbers and put them in
questions, bank           set and check each variant; asking, claims and options help
students, worksheet       which variants a student gets
platforms, moodle, qti    learning platforms
sheets                    paper
hand_ins, marks, grades   what comes back
"""
