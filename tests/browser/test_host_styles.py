"""JupyterLab styles whatever is in an output. None of that may reach a widget."""

from tests.browser.chart import at_rest

# Each computed style that changes when the host's sheets are switched off.
DIFFERENCES = """(root) => {
  const elements = [root, ...root.querySelectorAll(":not(svg *, .katex *)")];
  const names = [...getComputedStyle(root)].filter((name) => !name.startsWith("--"));
  const styles = () => elements.map((element) => {
    const style = element.computedStyleMap();
    return Object.fromEntries(names.map((name) => [name, String(style.get(name))]));
  });
  const hosted = styles();
  const isOurs = ({ ownerNode }) => /ab-root|^plotly/.test(ownerNode.id + ownerNode.textContent);
  const hosts = [...document.styleSheets].filter((sheet) => !isOurs(sheet));
  for (const sheet of hosts) sheet.disabled = true;
  const alone = styles();
  for (const sheet of hosts) sheet.disabled = false;
  return [...new Set(elements.flatMap((element, i) => Object.keys(alone[i])
    .filter((name) => hosted[i][name] !== alone[i][name])
    .map((name) => `${element.localName}.${element.getAttribute("class") ?? ""}: ${name}`)))];
}"""


STYLED_BY_LAB = (
    "<dl><dt>a</dt><dd>b</dd></dl><pre>c</pre><code>d</code><a href='#'>e</a><select></select>"
)


def test_no_style_of_the_host_reaches_a_widget(lab):
    root = lab.show("from algebench_widgets import FunctionAnalysis\nFunctionAnalysis('a/x')")
    root.evaluate("(root, html) => root.insertAdjacentHTML('beforeend', html)", STYLED_BY_LAB)
    root.locator(".ab-drawer-buttons").get_by_role("button", name="ƒ(x)").click()
    at_rest(root)
    assert root.evaluate(DIFFERENCES) == []
