-- The patrol game as Lua coroutines, the usual way to script a cutscene. Prints var.score.
-- luajit patrol.lua TICKS, or lua5.4 patrol.lua TICKS
local yield, sqrt = coroutine.yield, math.sqrt
local tick, score = 0, 0

local function move(guard, x, z, ticks)
  local x0, z0 = guard.x, guard.z
  local dx, dz = x - x0, z - z0
  local far = sqrt(dx * dx + dz * dz)
  guard.fx, guard.fz = dx / far, dz / far
  for k = 1, ticks do
    yield()
    guard.x, guard.z = x0 + dx * k / ticks, z0 + dz * k / ticks
  end
end

local function patrol(guard)
  while true do
    move(guard, 30, 20, 30)
    for _ = 1, 10 do yield() end
    while (tick + guard.beat) % 16 ~= 0 do yield() end
    move(guard, 30, -20, 42)
    guard.laps = guard.laps + 1
    score = (score * 3 + guard.laps + guard.beat) % 1000003
    yield()
  end
end

local runs = {}
for i = 0, 31 do
  local guard = { x = 2 * i, z = 0, fx = 0, fz = 1, beat = i, laps = 0 }
  runs[i + 1] = coroutine.wrap(function() patrol(guard) end)
end
for t = 1, tonumber(arg[1]) do
  tick = t
  for i = 1, 32 do runs[i]() end
end
print(score)
