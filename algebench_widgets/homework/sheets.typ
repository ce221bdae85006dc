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

// A formula that is too wide, and cannot break, is made smaller.
#let in-line(tree) = layout(room => {
  let body = show-prose(tree)
  let whole = measure(body)
  let breaks = measure(body, width: room.width).height > whole.height
  if whole.width <= room.width or breaks { body } else { fitted(body, room.width) }
})

#let hanging(indent, label, body) = grid(columns: (indent, 1fr), align: horizon, label, body)

#let lettered(options) = grid(
  columns: (1fr, 1fr),
  gutter: 1em,
  ..options.enumerate().map(((n, option)) => hanging(2em, numbering("(A)", n + 1), option)),
)

#let asked(number, points, variant) = block(width: 100%, breakable: false, below: 20pt, {
  block(below: 8pt)[*Question #number* #h(0.6em) #quiet(points)]
  in-line(variant.prompt)
  if variant.picture != none {
    block(show-chart(variant.picture, width: if variant.is-sketch { 150mm } else { 95mm }))
  }
  let options = variant.options.map(in-line) + variant.graphs.map(show-chart.with(width: 70mm))
  if options.len() > 0 {
    lettered(options)
    if variant.has-working { v(24mm) }
  } else if not variant.is-sketch {
    v(36mm)
    align(right)[#quiet[Answer] #box(width: 70mm, stroke: (bottom: 0.5pt)) #if variant.unit != none {
      show-prose(variant.unit)
    }]
  }
})

#let solved(label, variant) = {
  block(sticky: true, above: 18pt, breakable: false, {
    block(below: 8pt, strong(label))
    in-line(variant.prompt)
    block[*Key:* #show-prose(variant.key)]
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

#if data.key {
  set page(footer: context quiet[#title: key #h(1fr) #counter(page).display()])
  set text(size: 10pt)
  banner(title)[Key]
  for student in data.students {
    let rows = data.items.zip(student.variants).enumerate(start: 1).map(((n, (item, index))) => (
      [#n.], in-line(item.variants.at(index).key), quiet[solution #n.#index],
    ))
    block(breakable: data.items.len() > 20, below: 14pt, {
      block(below: 7pt, sticky: true, strong(student.name))
      grid(columns: (2em, 1fr, auto), row-gutter: 6pt, align: horizon, ..rows.flatten())
    })
  }
  pagebreak()
  banner(title)[Solutions]
  for (n, item) in data.items.enumerate(start: 1) {
    for (index, variant) in item.variants { solved([Solution #n.#index], variant) }
  }
} else {
  for student in data.students {
    if data.two-sided { pagebreak(weak: true, to: "odd") }
    page(footer: context quiet[#student.name #h(1fr) #counter(page).display()], {
      counter(page).update(1)
      banner(title, student.name)
      for (n, (item, index)) in data.items.zip(student.variants).enumerate(start: 1) {
        asked(n, item.points, item.variants.at(index))
      }
    })
  }
}
