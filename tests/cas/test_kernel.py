"""The worker beside a real Jupyter kernel."""

import time

import psutil
from jupyter_client.manager import start_new_kernel

from tests.cas.test_guard import is_gone, wait_for

PATIENCE = 120


def test_an_interrupt_stops_a_stuck_analysis_and_no_worker_outlives_the_kernel():
    manager, client = start_new_kernel(startup_timeout=PATIENCE)
    kernel = psutil.Process(manager.provisioner.pid)

    def analyse(formula):
        code = f"from algebench_widgets import analyze; analyze({formula!r}, timeout=600)"
        assert client.execute_interactive(code, timeout=PATIENCE)["content"]["status"] == "ok"
        (worker,) = kernel.children()
        return worker

    try:
        stuck = analyse("x^2")
        stuck.suspend()
        # By default the kernel also aborts a request that comes just after the error.
        client.execute("print(flush=True); analyze('x^3', timeout=600)", stop_on_error=False)
        while client.get_iopub_msg(timeout=PATIENCE)["msg_type"] != "stream":
            pass
        time.sleep(2)  # time for the request to reach the worker
        manager.interrupt_kernel()
        assert client.get_shell_msg(timeout=PATIENCE)["content"]["ename"] == "KeyboardInterrupt"

        fresh = analyse("x^4")
        assert fresh != stuck

        kernel.kill()
        wait_for(lambda: is_gone(fresh.pid))
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
