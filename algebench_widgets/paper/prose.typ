// Typesets the trees of prose.py, and the charts of chart.py. Every template starts with this.

#let data = json(bytes(sys.inputs.data))

#let builders = (
  words: words => text(words),
  row: (..parts) => parts.pos().sum(default: []),
  equation: body => math.equation(body),
  display: math.display,
  inline: body => body,
  sign: sign => [#symbol(sign)],
  bar: () => math.class("normal", sym.bar.v),
  operator: (name, limits) => math.op(name, limits: limits),
  space: width => h(width * 1em),
  fenced: math.lr,
  stretched: (sign, size) => math.stretch(symbol(sign), size: size * 1em),
  sub: (base, b) => math.attach(base, b: b),
  sup: (base, t) => math.attach(base, t: t),
  subsup: (base, b, t) => math.attach(base, b: b, t: t),
  under: (base, b) => math.attach(math.limits(base), b: b),
  over: (base, t) => math.attach(math.limits(base), t: t),
  underover: (base, b, t) => math.attach(math.limits(base), b: b, t: t),
  primes: (base, count) => math.attach(base, tr: math.primes(count)),
  accent: math.accent,
  overline: math.overline,
  fraction: math.frac,
  sqrt: math.sqrt,
  root: (body, index) => math.root(index, body),
  hidden: hide,
  boxed: body => box(stroke: 0.5pt, inset: 2pt, baseline: 2pt, math.equation(body)),
)

#let show-prose((name, ..parts)) = if name == "table" {
  let (side, rows) = parts
  let side = (left: left, right: right).at(side, default: center)
  math.mat(delim: none, align: side, column-gap: 1em, ..rows.map(row => row.map(show-prose)))
} else {
  builders.at(name)(..parts.map(part => if type(part) == array { show-prose(part) } else { part }))
}

// Smaller if need be, so that nothing is cut off.
#let fitted(body, width) = context {
  let share = width / calc.max(width, measure(body).width)
  box(scale(share * 100%, origin: left + bottom, reflow: true, box(width: width / share, body)))
}

// A chart at one point to a pixel, or scaled to `width`.
#let show-chart(chart, width: none) = {
  let picture = box(width: chart.width * 1pt, height: chart.height * 1pt, {
    place(image(bytes(chart.svg), width: 100%))
    for label in chart.labels {
      let side = (start: left, middle: center, end: right).at(label.anchor)
      let room = label.room * 1pt
      let dx = label.x * 1pt - room * (start: 0, middle: 0.5, end: 1).at(label.anchor)
      set text(size: label.size * 1.15pt, fill: rgb(label.color))
      let words = fitted(align(side, show-prose(label.prose)), room)
      // Centred on the middle of a line of text, whose baseline is at y.
      let middle = label.y * 1pt - label.size * 0.35pt
      place(dx: dx, dy: middle - 50pt, box(height: 100pt, align(horizon, words)))
    }
  })
  if width == none { picture } else { box(scale(width / (chart.width * 1pt) * 100%, reflow: true, picture)) }
}

#set text(font: "New Computer Modern")
#show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
