"""Uses each feature of the fixture server with the official Python client, and prints what it got."""

import asyncio
import json
import sys

from mcp import Client, types


def wire(model):
    return model.model_dump(mode="json", by_alias=True, exclude_none=True)


async def answer(_, params):
    if params.mode == "url":
        return types.ElicitResult(action="accept" if params.url == "https://pay.example/order/7" else "decline")
    is_form = "toppings" in params.requested_schema["properties"]
    return types.ElicitResult(
        action="accept", content={"toppings": ["Olives"]} if is_form else {"choices": ["Wed", "Mon"]}
    )


async def main(url):
    progress = []

    async def on_progress(done, total, message):
        progress.append({"progress": done, "total": total, "message": message})

    async def output(name, arguments=None, **options):
        return (await client.call_tool(name, arguments or {}, **options)).structured_content

    async def read(uri):
        return wire((await client.read_resource(uri)).contents[0])

    info = types.Implementation(name="tests", version="0")
    async with Client(url, elicitation_callback=answer, client_info=info) as client:
        letter = types.PromptReference(type="ref/prompt", name="letter")
        report = {
            "tools": [wire(tool) for tool in (await client.list_tools()).tools],
            "prompts": [wire(prompt) for prompt in (await client.list_prompts()).prompts],
            "templates": [wire(template) for template in (await client.list_resource_templates()).resource_templates],
            "prompt": wire(await client.get_prompt("letter", {"words": "2", "tone": "Blunt"})),
            "completion": (await client.complete(letter, {"name": "tone", "value": "f"})).completion.values,
            "text": await read("test://template/Zo%C3%AB/data"),
            "binary": await read("test://zeros/3"),
            "hints": await output("hints", meta={"openai/locale": "de-CH", "example/key": 7}),
            "pizza": await output("pizza"),
            "pay": await output("pay"),
            "slow": await output("slow_compute", {"seconds": 0.1}, progress_callback=on_progress),
            "progress": progress,
        }
    print(json.dumps(report))


asyncio.run(main(sys.argv[1]))
