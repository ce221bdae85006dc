import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { FunctionPage } from "../function/FunctionPage";
import type { FunctionTraits } from "../function/page";
import { exportedModel } from "../host/exportedModel";
import { type Model, useTrait } from "../host/model";
import { CopyButton } from "../ui/CopyButton";
import { Notice } from "../ui/Notice";
import { Tex } from "../ui/Tex";
import type { GraphModel } from "./traits";
import type { Kernel } from "./useKernel";
import { useReveal } from "./useReveal";

type Embedded = Model<FunctionTraits>;

interface Host {
  widget_manager?: { get_model(id: string): Promise<Embedded> };
}

/** The fitted formula with its error, and the FunctionAnalysis that it opened. */
export function Analysis({ model, kernel }: { model: GraphModel; kernel: Kernel }) {
  const [fitted] = useTrait(model, "_fit");
  const [reference] = useTrait(model, "_analysis");
  const section = useReveal<HTMLElement>(kernel, fitted, "center");
  if (!fitted) return null;
  const { family, formula, typical_error, largest_error } = fitted.fit;
  return (
    <section ref={section} class="ab-graph-analysis" aria-label="Fitted formula">
      <div class="ab-graph-row">
        <h3>The simplest formula that fits</h3>
        <span class="ab-badge">{family}</span>
        <span class="ab-graph-spacer" />
        <CopyButton label="Copy formula" text={formula} />
        {kernel.available && (
          <button type="button" class="ab-button" onClick={() => kernel.call("close_analysis")}>
            Close
          </button>
        )}
      </div>
      <p class="ab-muted ab-graph-small">
        Drawn dashed on the picture, it lies {typical_error.toFixed(1)} pixels from the trace on
        average, and {largest_error.toFixed(1)} at most. Other formulas may fit as well, so what
        follows is true of this formula, and not for certain of the picture.
      </p>
      <EmbeddedPage key={`${reference}`} host={model as Host} reference={reference}>
        <div class="ab-graph-formula">
          <Tex latex={`y = ${fitted.latex}`} />
        </div>
      </EmbeddedPage>
    </section>
  );
}

interface EmbeddedProps {
  host: Host;
  reference: string | object | null;
  /** Shown until there is a page, which gives the formula itself. */
  children: ComponentChildren;
}

function EmbeddedPage({ host, reference, children }: EmbeddedProps) {
  const [model, setModel] = useState<Embedded | "unavailable">();
  useEffect(() => {
    if (!reference) return;
    const find = async () =>
      typeof reference === "string"
        ? host.widget_manager?.get_model(reference.replace("IPY_MODEL_", ""))
        : exportedModel(reference as FunctionTraits);
    find().then(
      (found) => setModel(found ?? "unavailable"),
      () => setModel("unavailable"),
    );
  }, [host, reference]);
  if (!model) return <>{children}</>;
  if (model === "unavailable") {
    return (
      <>
        {children}
        <Notice>To open it here, call this widget's analyze() in a new cell.</Notice>
      </>
    );
  }
  return (
    <div class="ab-graph-embedded">
      <FunctionPage model={model} />
    </div>
  );
}
