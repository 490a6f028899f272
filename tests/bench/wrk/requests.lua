-- Sends COUNT requests and no more, after leaving out the first SKIP:
--
--     wrk -t1 -s requests.lua URL -- REQUESTS IDS COUNT PAUSE_MS SKIP
--
-- Each line of the file REQUESTS is a method, a path and a body, with %s for a game's id. The first
-- line goes to every game in the file IDS, then the second, and so on. Without ids, they repeat.
local lines = {}
local ids, id_size, games
local sent, last

local function print_id(_, headers)
  io.write("id ", (headers["Location"] or ""):match("[^/]*$"), "\n")
end

function init(args)
  -- One string, since a million small ones would keep Lua's collector busier than the server.
  ids = io.open(args[2]):read("*a")
  id_size = ids:find("\n") or 0

  for line in io.lines(args[1]) do
    local method, path, body = line:match("^(%S+) (%S+) (.*)$")
    -- The length has to be that of the body with its id filled in.
    local length = #(body:gsub("%%s", ids:match("[^\n]*")))
    lines[#lines + 1] = wrk.format(method, path, nil, body)
      :gsub("Content%-Length: %d+", "Content-Length: " .. length)
  end

  games = id_size > 0 and #ids / id_size or 1
  sent = tonumber(args[5])
  last = sent + tonumber(args[3])

  if id_size == 0 then
    response = print_id
  end
  local pause_ms = tonumber(args[4])
  if pause_ms > 0 then
    delay = function() return pause_ms end
  end
end

-- wrk asks for one request before it starts, only to check it.
local checked = false

function request()
  if not checked then
    checked = true
    return lines[1]:format(ids:match("[^\n]*"))
  end
  if sent == last then
    -- wrk would sleep out its whole duration. Whoever started it can interrupt that.
    io.write("finished\n")
    io.flush()
    wrk.thread:stop()
    return "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"
  end
  local start = sent % games * id_size
  local line = lines[math.floor(sent / games) % #lines + 1]
  sent = sent + 1
  return line:format(ids:sub(start + 1, start + id_size - 1))
end

function done(summary, latency)
  local errors = summary.errors
  io.write(string.format(
    'result {"requests": %d, "seconds": %f, "p99Ms": %f, "p999Ms": %f, "maxMs": %f, "failures": %d}\n',
    summary.requests, summary.duration / 1e6,
    latency:percentile(99) / 1000, latency:percentile(99.9) / 1000, latency.max / 1000,
    errors.connect + errors.read + errors.write + errors.status + errors.timeout))
end
