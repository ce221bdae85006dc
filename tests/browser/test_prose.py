from algebench_widgets import FunctionAnalysis

STRANDED_AT = """(story) => {
  const stop = document.createRange();
  const walker = document.createTreeWalker(story, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    if (walker.currentNode.data === ".") stop.selectNode(walker.currentNode);
  }
  const widths = [];
  for (let width = 200; width < 900; width += 2) {
    story.style.width = `${width}px`;
    const indent = stop.getBoundingClientRect().left - story.getBoundingClientRect().left;
    if (indent < 1) widths.push(width);
  }
  return widths;
}"""


def test_a_full_stop_stays_with_the_maths_before_it(open_export):
    root = open_export(FunctionAnalysis("x^3/(e^x-1)", timeout=60))
    assert root.locator("p", has_text="dies away").first.evaluate(STRANDED_AT) == []
