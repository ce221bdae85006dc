// Lays out the data of sheets.py, with the functions of paper/prose.typ.

#set page(paper: data.paper, margin: 20mm)
#set text(size: 11pt)
#let title = show-prose(data.title)
#let quiet(body) = text(size: 9pt, fill: luma(90), body)

#let banner(name, aside) = block(below: 16pt, stroke: (bottom: 0.6pt), inset: (bottom: 7pt), grid(
  columns: (3fr, 2fr),
  column-gutter: 1em,
  align: (bottom, bottom + right),
  text(size: 16pt, weight: "bold", name), aside,
))

// The parts of a tree that a line cannot break inside.
#let unbroken(tree) = if type(tree) != array or tree.len() == 0 { () } else if (
  tree.first() in ("fraction", "fenced", "sqrt", "table")
) { (tree,) } else { tree.map(unbroken).sum() }

// If one of them is too wide, all is made smaller, so that nothing runs off the page.
#let in-line(tree) = layout(room => {
  let body = show-prose(tree)
  if measure(body).width <= room.width { return body }
  let widths = unbroken(tree).map(part => measure($display(#show-prose(part))$).width + 20pt)
  fitted(box(width: calc.max(room.width, ..widths), body), room.width)
})

#let hanging(indent, label, body) = grid(columns: (indent, 1fr), align: horizon, label, body)

#let lettered(options, columns) = grid(
  columns: (1fr,) * columns,
  gutter: 1em,
  ..options.enumerate().map(((n, option)) => hanging(2em, numbering("(A)", n + 1), option)),
)

#let asked(number, points, variant) = block(width: 100%, breakable: false, below: 20pt, {
  block(below: 8pt)[*Question #number* #h(0.6em) #quiet(points)]
  in-line(variant.prompt)
  if "axes" in variant {
    block(show-chart(variant.axes, width: 150mm))
  } else {
    if variant.picture != none { block(show-chart(variant.picture, width: 95mm)) }
    let options = variant.options.map(in-line) + variant.graphs.map(show-chart.with(width: 70mm))
    if options.len() > 0 {
      context {
        let is-long = variant.options.any(each => measure(show-prose(each)).width > 70mm)
        lettered(options, if is-long { 1 } else { 2 })
      }
      if variant.has-working { v(24mm) }
    } else {
      let unit = if variant.unit != none { show-prose(variant.unit) }
      v(36mm)
      align(right)[#quiet[Answer] #box(width: 70mm, stroke: (bottom: 0.5pt)) #unit]
    }
  }
})

#let solved(label, variant) = {
  block(sticky: true, above: 18pt, breakable: false, {
    block(below: 8pt, strong(label))
    in-line(variant.prompt)
    block(hanging(3em, [*Key:*], in-line(variant.key)))
  })
  if variant.picture != none { block(show-chart(variant.picture, width: 70mm)) }
  for line in variant.lines {
    pad(left: (1 + line.depth) * 1.2em, block(breakable: false, spacing: 9pt, {
      if line.name != "" { emph(line.name) + [ ] }
      show-prose(line.text)
      if line.latex != "" { block(above: 8pt, inset: (left: 1.2em), in-line(line.latex)) }
    }))
  }
  block()
}

#let keys(student) = block(breakable: student.variants.len() > 20, below: 14pt, {
  let rows = student.variants.enumerate(start: 1).map(((n, label)) => (
    [#n.], in-line(data.variants.at(label).key), quiet[solution #label],
  ))
  block(below: 7pt, sticky: true, strong(student.name))
  grid(columns: (2em, 1fr, auto), gutter: 6pt, align: horizon, ..rows.flatten())
})

#if data.section == "sheets" {
  // An earlier part may have ended on the front of a leaf.
  if data.two-sided and calc.odd(data.pages-before) { page[] }
  let front = if calc.odd(data.pages-before) { "even" } else { "odd" }
  for student in data.students {
    if data.two-sided { pagebreak(weak: true, to: front) }
    page(footer: context quiet[#student.name #h(1fr) #counter(page).display()], {
      counter(page).update(1)
      banner(title, student.name)
      for (n, label) in student.variants.enumerate() {
        asked(n + 1, data.points.at(n), data.variants.at(label))
      }
    })
  }
} else {
  set page(footer: context quiet[#title: key #h(1fr) #(data.pages-before + here().page())])
  set text(size: 10pt)
  if data.section == "keys" {
    if data.is-first { banner(title)[Key] }
    data.students.map(keys).join()
  } else {
    if data.is-first { banner(title)[Solutions] }
    for (label, variant) in data.variants { solved([Solution #label], variant) }
  }
}
