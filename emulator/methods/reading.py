"""What the bot can fetch: updates, files and memberships."""

from emulator.files import MAX_DOWNLOAD_BYTES
from emulator.params import Params
from emulator.updates import MAX_BATCH
from emulator.wire import ApiError, BadRequest, Json, present
from emulator.world import World

_WEBHOOK_ACTIVE = (
    "can't use getUpdates method while webhook is active; "
    "use deleteWebhook to delete the webhook first"
)


async def get_updates(world: World, params: Params) -> list[Json]:
    if world.webhook.url:
        raise ApiError(409, _WEBHOOK_ACTIVE)
    if (allowed := params.get("allowed_updates", list)) is not None:
        world.updates.allowed = allowed
    return await world.updates.poll(
        offset=params.get("offset", int) or 0,
        limit=params.get("limit", int) or MAX_BATCH,
        timeout=params.get("timeout", int) or 0,
    )


def set_webhook(world: World, params: Params) -> bool:
    world.webhook.point(params.text("url"), params.text("secret_token"))
    if (allowed := params.get("allowed_updates", list)) is not None:
        world.updates.allowed = allowed
    world.updates.interrupt(ApiError(409, "terminated by setWebhook request"))
    return True


def delete_webhook(world: World, params: Params) -> bool:
    world.webhook.point("", "")
    if params.flag("drop_pending_updates"):
        world.updates.drop()
    return True


def get_webhook_info(world: World, params: Params) -> Json:
    return world.webhook.to_json() | present(
        has_custom_certificate=False,
        pending_update_count=world.updates.pending,
        allowed_updates=world.updates.allowed or None,
    )


def get_file(world: World, params: Params) -> Json:
    file = world.files.get(params.text("file_id"))
    if file is None:
        raise BadRequest("invalid file_id")
    if len(file.data) > MAX_DOWNLOAD_BYTES:
        raise BadRequest("file is too big")
    path = world.self_hosted.save(file) if world.self_hosted else file.path
    return file.identity() | {"file_path": path}


def get_chat_member(world: World, params: Params) -> Json:
    chat = world.addressed_chat(params)
    chat.check_not_migrated()
    account = world.accounts.get(params.require("user_id", int))
    if account is None:
        raise BadRequest("user not found")
    return chat.member_json(account)
