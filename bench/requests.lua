-- For wrk: sends the NUL-separated requests in a file, round and round, or each once if they hold proofs.
local requests, sent, once = {}, 0, false

function init(args)
  local file = assert(io.open(args[1], 'rb'))
  for text in file:read('*a'):gmatch('[^%z]+') do requests[#requests + 1] = text end
  once = args[2] == 'once'
end

function request()
  sent = sent + 1
  if once and sent > #requests then
    wrk.thread:stop()
    return ''
  end
  return requests[(sent - 1) % #requests + 1]
end

function done(summary, latency)
  local errors = summary.errors
  io.write(string.format('RESULT {"requests":%d,"refused":%d,"broken":%d,"p50":%f,"p99":%f}\n',
    summary.requests, errors.status, errors.connect + errors.read + errors.timeout,
    latency:percentile(50) / 1000, latency:percentile(99) / 1000))
end
