import sys

from fastmcp import FastMCP

server = FastMCP("peer")


@server.tool
async def add(a: int, b: int) -> int:
    return a + b


server.run(
    transport="http",
    port=int(sys.argv[1]),
    stateless_http=True,
    json_response=True,
    show_banner=False,
    log_level="error",
)
