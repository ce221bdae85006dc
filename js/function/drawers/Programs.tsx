import type { Drawable } from "../../types/formula/tree";
import { Prose, Tex } from "../../ui/Tex";
import { usePage } from "../page";
import { groupOf } from "../series";

/** Each curve and guide as it is typeset, beside the program that draws it. */
export function Programs() {
  const { series, view } = usePage();
  const guides = (view?.annotations ?? []).flatMap((annotation) =>
    [annotation.at, annotation.to]
      .filter((drawable): drawable is Drawable => drawable !== null)
      .map((drawable) => ({ label: annotation.label || groupOf(annotation), drawable })),
  );
  return (
    <dl class="ab-programs">
      {[...series, ...guides].map(({ label, drawable }, index) => (
        <div key={index}>
          <dt>
            <Prose text={label} />
          </dt>
          <dd>
            <Tex latex={`\\displaystyle ${drawable.latex}`} />
            <code>{drawable.latex}</code>
          </dd>
          <dd>
            <code>{JSON.stringify(drawable.program).replaceAll(",", ", ")}</code>
          </dd>
        </div>
      ))}
    </dl>
  );
}
