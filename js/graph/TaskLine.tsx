import { useTrait } from "../host/model";
import { useWatchdog } from "../host/useWatchdog";
import type { Task } from "../types/widgets/graph/page";
import { Notice } from "../ui/Notice";
import type { GraphModel } from "./traits";
import { useKernel } from "./useKernel";

/** The progress of the background work in one lane, with a way to stop it. */
export function TaskLine({ model, lane }: { model: GraphModel; lane: string }) {
  const [status] = useTrait(model, "_status");
  const task = status.tasks.find((each) => each.lane === lane);
  return task ? <Progress model={model} task={task} /> : null;
}

function Progress({ model, task }: { model: GraphModel; task: Task }) {
  const kernel = useKernel(model);
  const silence = useWatchdog(model);
  if (silence ?? kernel.error) return <Notice level="warning">{silence ?? kernel.error}</Notice>;
  return (
    <div class="ab-graph-row ab-graph-small" role="status">
      <progress
        aria-label={task.status}
        {...(task.progress !== null && { value: task.progress })}
      />
      <span>{task.status}…</span>
      <button
        type="button"
        class="ab-button"
        onClick={() => kernel.call("cancel", { lane: task.lane })}
      >
        Cancel
      </button>
    </div>
  );
}
