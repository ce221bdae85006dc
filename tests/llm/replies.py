"""Replies for the scripted server, in the format that a model is asked for."""

BALL = "h(t) = v_0 t - g t^2/2"

HEADING = r"""
title: A ball thrown straight up
story: The ball climbs until $t = \frac{v_0}{g}$, then gravity brings it back.
gloss t: time (s)
gloss v_0: launch speed (m/s)
gloss g: gravity (m/s^2)
rank extrema 5: The apex, where $\left(v_0 - g t\right)$ vanishes.
rank zeros 4: Launch and landing.
"""

VIEW = r"""
view 1: The whole flight
why: From launch to landing.
sweep: t from 0 to 4.5
values: v_0 = 20; g = 9.8
companion: v_0 t :: With no gravity
vline: \frac{v_0}{g} :: Apex
band: 0 to v_0/g :: Rising
"""

QUESTION = r"""
question 1: When is the ball highest?
claim: maximum location
option 1: $\frac{2 v_0}{g}$
option 2: $\frac{v_0}{g}$
option 3: $\frac{v_0^2}{2 g}$
answer: 2
feedback 1: That is when it lands.
feedback 3: That is how high it gets.
hint: What is its velocity at the top?
explanation: The velocity $v_0 - g t$ is zero there.
"""

CONCEPTUAL = """
question 2: What does this model leave out?
option 1: Air resistance
option 2: Gravity
answer: 1
"""

GOOD = HEADING + VIEW + QUESTION + CONCEPTUAL

HOSTILE = (
    '<img src=x onerror="alert(1)"></script><script>alert(2)</script> '
    r"[go](javascript:alert(3)) <a href='javascript:alert(4)'>a</a> $\href{javascript:alert(5)}{b}$"
)

ALL_HOSTILE = f"""
title: {HOSTILE}
story: {HOSTILE}
gloss t: {HOSTILE}
gloss g: {HOSTILE}
gloss <b>: {HOSTILE}
rank extrema 5: {HOSTILE}
rank <img> 4: {HOSTILE}
view 1: {HOSTILE}
why: {HOSTILE}
sweep: t from 0 to 4.5
values: v_0 = 20; g = 9.8
companion: v_0 t :: {HOSTILE}
companion: {HOSTILE} :: {HOSTILE}
vline: v_0/g :: {HOSTILE}
hline: {HOSTILE} :: {HOSTILE}
view 2: {HOSTILE}
sweep: g from 1 to 20
values: v_0 = 20; t = 1
view 3: {HOSTILE}
sweep: {HOSTILE} from 0 to 1
question 1: {HOSTILE}
option 1: A {HOSTILE}
option 2: B {HOSTILE}
answer: 1
feedback 2: {HOSTILE}
hint: {HOSTILE}
explanation: {HOSTILE}
question 2: {HOSTILE}?
claim: {HOSTILE}
option 1: 1
option 2: 2
answer: 1
"""
