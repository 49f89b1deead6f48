"""Serves the contact picker on stdio: python server.py picker.html

contract.rs has its tools for a widget: cargo mcp-widget contract --out contract.rs -- python server.py picker.html
"""

import sys

from mcp.types import ToolAnnotations
from mcp_widget import WidgetServer
from pydantic import BaseModel


class Contact(BaseModel):
    id: int
    name: str
    email: str


class ContactPage(BaseModel):
    contacts: list[Contact]
    total: int
    filter: str


CONTACTS = [
    Contact(id=1, name="Support", email="support@example.com"),
    Contact(id=2, name="Sales", email="sales@example.com"),
]
READ_ONLY = ToolAnnotations(read_only_hint=True)

server = WidgetServer("contacts")
picker = server.add_widget("ui://contacts/picker.html", sys.argv[1])


@server.app_tool(widget=picker, title="Pick a contact", annotations=READ_ONLY)
def pick_contact(filter: str = "") -> ContactPage:
    """Let the user pick a contact."""
    found = [contact for contact in CONTACTS if filter.casefold() in contact.name.casefold()]
    return ContactPage(contacts=found, total=len(found), filter=filter)


@server.app_tool(app_only=True, title="Search contacts", annotations=READ_ONLY)
def search_contacts(filter: str = "", offset: int = 0) -> ContactPage:
    """Find the contacts that match a search."""
    page = pick_contact(filter)
    return page.model_copy(update={"contacts": page.contacts[offset:]})


server.run()
