"""Lists, calls and reads with the official Python client, and prints what it got. Takes a URL or a command."""

import asyncio
import json
import sys

from mcp import Client, StdioServerParameters


def wire(model):
    return model.model_dump(mode="json", by_alias=True, exclude_none=True)


async def main(server, *args):
    async with Client(StdioServerParameters(command=server, args=list(args)) if args else server) as client:
        tools = (await client.list_tools()).tools
        result = await client.call_tool("pick_contact", {"filter": "zoë müller"})
        read = await client.read_resource(tools[0].meta["ui"]["resourceUri"])
        report = {
            "tools": [wire(tool) for tool in tools],
            "result": wire(result),
            "resource": wire(read.contents[0]),
            "capabilities": wire(client.server_capabilities),
        }
    print(json.dumps(report))


asyncio.run(main(*sys.argv[1:]))
