#include "device/device.h"

static _Thread_local struct {
    fault_kind kind;
    long countdown;
    bool fired;
} fault;

void basalt_inject_fault(fault_kind kind, long nth)
{
    fault.kind = kind;
    fault.countdown = nth;
    fault.fired = false;
}

int basalt_fault_fired(void)
{
    return fault.fired;
}

bool fault_strikes(fault_kind kind)
{
    if (fault.countdown <= 0 || kind != fault.kind || --fault.countdown > 0)
        return false;
    fault.fired = true;
    return true;
}
