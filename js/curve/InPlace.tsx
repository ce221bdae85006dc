/** "Draw as a curve": a plane curve's page, in the place of the function's. */

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { FunctionTraits } from "../function/page";
import { guestModel } from "../host/guestModel";
import { type Model, useTrait } from "../host/model";
import { request, useRequest } from "../host/request";
import { useIsPresenting } from "../present";
import { Notice } from "../ui/Notice";
import { CurvePage } from "./CurvePage";
import type { CurveTraits } from "./page";

type Props = { model: Model<FunctionTraits> };

export function CurveOffer({ model }: Props) {
  const open = useRequest(model, "open_curve");
  if (!model.get("_content").could_be_curve || model.exported) return null;
  return (
    <div class="ab-variables">
      <button
        type="button"
        class="ab-button ab-primary"
        disabled={open.pending}
        onClick={() => open.run()}
      >
        {open.pending ? "Drawing…" : "Draw as a curve"}
      </button>
      <Notice level="error">{open.error}</Notice>
    </div>
  );
}

/** The children are the function's page. They also stand in while no kernel gives the curve's. */
export function OrItsCurve({ model, children }: Props & { children: ComponentChildren }) {
  const [openAt] = useTrait(model, "_curve_edition");
  const [{ edition }] = useTrait(model, "_content");
  const [guest, setGuest] = useState<Model<CurveTraits>>();
  const back = useRequest(model, "close_curve");
  const isPresenting = useIsPresenting();
  useEffect(() => {
    if (openAt !== edition) return;
    const opened = request<CurveTraits, FunctionTraits>(model, "curve_traits").then((traits) =>
      guestModel(model, traits),
    );
    let isWanted = true;
    opened.then(({ model }) => isWanted && setGuest(model)).catch(() => {});
    return () => {
      isWanted = false;
      setGuest(undefined);
      opened.then(({ close }) => close()).catch(() => {});
    };
  }, [model, openAt, edition]);
  if (!guest) return <>{children}</>;
  return (
    <>
      {!isPresenting && (
        <button type="button" class="ab-quiet ab-curve-back" onClick={() => back.run()}>
          ← Back to the function
        </button>
      )}
      <Notice level="error">{back.error}</Notice>
      <CurvePage model={guest} />
    </>
  );
}
