"""Reading and poking the lesson's chart, as a learner would."""

from playwright.sync_api import expect

from algebench_widgets import FunctionAnalysis


def lesson(expression, x=(-5, 5), y=(-5, 5), *, values=None, **view):
    """A widget with one view whose frame is known, so that a test can aim at it."""
    proposal = {"views": [{"x_range": x, "y_range": y, **view}]}
    return FunctionAnalysis(expression, values=values, window=x, proposal=proposal, timeout=30)


def at_rest(root):
    """Wait until Plotly has caught up, and return its plot."""
    expect(root.locator(".ab-chart-area")).to_have_attribute("data-moving", "false")
    return root.locator(".ab-chart .js-plotly-plot")


def ranges(root):
    return at_rest(root).evaluate("({layout}) => [layout.xaxis.range, layout.yaxis.range]")


def curves(root):
    """Each drawn curve's points by its id. A point of None lifts the pen."""
    traces = at_rest(root).evaluate("({data}) => data.map(({uid, x, y}) => [uid, x, y])")
    return {uid: list(zip(x, y, strict=True)) for uid, x, y in traces}


def screen(root, x, y):
    """Where a point of the plane is in the browser's window."""
    (left, right), (bottom, top) = ranges(root)
    root.locator(".ab-chart-area").scroll_into_view_if_needed()
    box = root.locator(".ab-chart .ab-plane").bounding_box()
    return (
        box["x"] + box["width"] * (x - left) / (right - left),
        box["y"] + box["height"] * (top - y) / (top - bottom),
    )


def centres(locator):
    boxes = [each.bounding_box() for each in locator.all()]
    return [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes]


def drag(root, start, end):
    mouse = root.page.mouse
    mouse.move(*start)
    mouse.down()
    mouse.move(*end, steps=4)
    mouse.up()


def button(root, name):
    return root.get_by_role("button", name=name, exact=True)


def type_in(root, label, text):
    box = root.get_by_label(label, exact=True)
    box.fill(text)
    box.press("Enter")
