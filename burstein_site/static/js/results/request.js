// Sends a request from the desk to the site.

const TIMEOUT_MS = 8000;

// Returns the status and headers, with the body as `content`, or the site's `reason` for failing if it gave one.
// Returns null unless the response is the site's own: a proxy's 404 or a Wi-Fi portal's 200 says nothing about a
// result.
export async function request(address, options = {}, type = "json") {
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(address, { ...options, headers: { "HX-Request": "true", ...options.headers }, signal });
    const { ok, status, headers } = response;
    if (!headers.has("Burstein-Answer")) return null;
    const content = status === 200 ? await response[type]() : null;
    const reason = !ok && headers.get("Content-Type")?.startsWith("text/plain") ? await response.text() : "";
    return { ok, status, headers, content, reason };
  } catch {
    return null;
  }
}
