-- The programs of programs.tardy. Prints the result of the one that is named, and its seconds.
local programs = {}

local function fib(n) if n < 2 then return n else return fib(n - 1) + fib(n - 2) end end
function programs.calls() return fib(33) end

function programs.loops()
  local total = 0
  for i = 0, 3999 do
    for j = 0, 3999 do
      if (i + j) % 3 == 0 then total = total + j else total = total - 1 end
    end
  end
  return total
end

function programs.floats()
  local inside = 0
  for row = 0, 499 do
    for column = 0, 499 do
      local cx, cy = column / 250.0 - 1.5, row / 250.0 - 1.0
      local x, y, turns = 0.0, 0.0, 0
      while turns < 50 and x * x + y * y <= 4.0 do
        x, y = x * x - y * y + cx, 2.0 * x * y + cy
        turns = turns + 1
      end
      if turns == 50 then inside = inside + 1 end
    end
  end
  return inside
end

function programs.strings()
  local total = 0
  for round = 0, 39 do
    local words = {}
    for i = 0, 19999 do words[#words + 1] = "item" .. i .. "-" .. round end
    for word in table.concat(words, " "):upper():gmatch("[^ ]+") do
      if word:find("77", 1, true) then total = total + #word end
    end
  end
  return total
end

function programs.lists()
  local primes = 0
  for _ = 1, 5 do
    local crossed = {}
    for i = 1, 1000000 do crossed[i] = false end
    for i = 2, 999999 do
      if not crossed[i] then
        primes = primes + 1
        for multiple = i * 2, 999999, i do crossed[multiple] = true end
      end
    end
  end
  return primes
end

function programs.maps()
  local names, counts, size = {}, {}, 0
  for i = 0, 4999 do names[i + 1] = "key" .. i end
  for i = 0, 3999999 do
    local name = names[i * 7 % 5000 + 1]
    counts[name] = (counts[name] or 0) + i % 3
  end
  for _ in pairs(counts) do size = size + 1 end
  return counts["key7"] + size
end

local function moved(point, step) return { x = point.y + step, y = point.x % 1000 } end
function programs.records()
  local point, total = { x = 0, y = 0 }, 0
  for i = 0, 2999999 do
    point = moved(point, i % 7)
    total = total + point.x
  end
  return total
end

local agent = { step = 3, modulus = 1000003, balance = 0 }
function programs.agents()
  for i = 0, 9999999 do agent.balance = (agent.balance + agent.step + i) % agent.modulus end
  return agent.balance
end

local start = os.clock()
local result = programs[arg[1]]()
print(result, os.clock() - start)
