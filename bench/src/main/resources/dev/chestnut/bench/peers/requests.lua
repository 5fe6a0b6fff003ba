-- For wrk. With no arguments it sends GET. With a JSON body and a number, it posts the body with a random key up to that
-- number in place of %d. The last line of output is the result, as JSON.

local body, keys, plain

function init(args)
  body, keys = args[1], tonumber(args[2])
  plain = wrk.format()
  -- Other keys than those of the warm-up.
  math.randomseed(os.time())
end

function request()
  if not body then
    return plain
  end
  return wrk.format("POST", nil, { ["Content-Type"] = "application/json" }, body:format(math.random(keys)))
end

function done(summary, latency)
  local errors = summary.errors
  print(string.format('{"requests": %d, "micros": %d, "p99_micros": %d, "errors": %d}',
    summary.requests, summary.duration, latency:percentile(99),
    errors.connect + errors.read + errors.write + errors.status + errors.timeout))
end
