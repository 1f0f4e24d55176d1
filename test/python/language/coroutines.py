import asyncio

log = []


async def work(name, turns):
    for turn in range(turns):
        log.append(f"{name}{turn}")
        await asyncio.sleep(0)
    return name


async def fail():
    await asyncio.sleep(0)
    raise KeyError("lost")


async def in_turns():
    early = asyncio.create_task(work("t", 3))
    log.append("made")
    both = await asyncio.gather(work("a", 2), work("b", 1))
    log.append("gathered")
    return both, await early, [await work(name, 0) for name in "xy"], await asyncio.gather()


assert asyncio.run(in_turns()) == (["a", "b"], "t", ["x", "y"], [])
assert log == ["made", "t0", "a0", "b0", "t1", "a1", "t2", "gathered"]


async def after(seconds):
    log.append(await asyncio.sleep(seconds, seconds))


async def by_the_clock():
    return await asyncio.gather(after(0.2), after(0.001), fail(), return_exceptions=True)


log.clear()
assert repr(asyncio.run(by_the_clock())) == "[None, None, KeyError('lost')]"
assert log == [0.001, 0.2]


async def patient():
    try:
        await asyncio.sleep(60)
    except asyncio.CancelledError:
        log.append("cancelled")
        raise


async def leaves_early():
    await asyncio.gather(work("w", 50), patient(), fail())


log.clear()
try:
    asyncio.run(leaves_early())
except KeyError:
    log.append("raised")
assert log == ["w0", "w1", "w2", "w3", "w4", "cancelled", "raised"], log


async def twice():
    once = work("o", 0)
    await once
    try:
        await once
    except RuntimeError:
        return "refused"


assert asyncio.run(twice()) == "refused"
