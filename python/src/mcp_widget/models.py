"""Types that several kinds of tool share."""

from pydantic import BaseModel, ConfigDict


class Empty(BaseModel):
    """The target of a file that needs none, or the output of an upload that has none."""

    model_config = ConfigDict(extra="forbid")
