"""Fingers on a touch screen, and what a page owes to one."""

_SMALL_TARGETS = """(root) => [...root.querySelectorAll(
    "button, summary, select, textarea, input, [role=slider]")]
  .filter((target) => target.checkVisibility())
  .map((target) => target.closest("label") ?? target)
  .filter((target) => {
    const { width, height } = target.getBoundingClientRect();
    return Math.min(width, height) < 43.5;
  })
  .map((target) => target.ariaLabel ?? target.textContent)"""


def swipe(root, *fingers, steps=6):
    """Move each finger, all at once, from its start to its end: `swipe(root, (start, end))`."""
    device = root.page.context.new_cdp_session(root.page)
    for step in range(steps + 1):
        points = [
            {"id": finger, "x": x + (x2 - x) * step / steps, "y": y + (y2 - y) * step / steps}
            for finger, ((x, y), (x2, y2)) in enumerate(fingers)
        ]
        kind = "touchMove" if step else "touchStart"
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    device.detach()


def page_width(root):
    """More than the screen's if anything sticks out."""
    return root.page.evaluate("document.documentElement.scrollWidth")


def small_targets(root):
    """The names of the controls that are under 44 px either way."""
    return root.evaluate(_SMALL_TARGETS)
