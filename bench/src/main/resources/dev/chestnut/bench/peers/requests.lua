-- For wrk. With no arguments it sends GET. With a JSON body and a number, it posts the body with a random key up to that
-- number in place of %d. The last line of output is the result, as JSON.

-- Requests are made beforehand, since wrk shares the cores with the server and must cost the same for any route.
local POSTS = 250000
local requests, sent = {}, 0

function init(args)
  local body, keys = args[1], tonumber(args[2])
  if not body then
    requests[1] = wrk.format()
    return
  end
  -- Other keys than those of the run before.
  math.randomseed(os.time())
  for i = 1, math.min(POSTS, keys) do
    requests[i] = wrk.format("POST", nil, { ["Content-Type"] = "application/json" }, body:format(math.random(keys)))
  end
end

function request()
  sent = sent + 1
  return requests[sent % #requests + 1]
end

function done(summary, latency)
  local errors = summary.errors
  print(string.format('{"requests": %d, "micros": %d, "p99_micros": %d, "errors": %d}',
    summary.requests, summary.duration, latency:percentile(99),
    errors.connect + errors.read + errors.write + errors.status + errors.timeout))
end
