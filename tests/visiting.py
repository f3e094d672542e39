"""Short visits to a table, by clients of an application in this process."""

import time

from archie.room import play


def tell(client, table, *commands):
    """Send commands, and return the table as this client then sees it, or else the refusal."""
    url = f"ws://{client.base_url.host}/api/tables/{table}/live"
    with client.websocket_connect(url) as socket:
        for command in (*commands, {"do": "ping"}):
            socket.send_json(command)
        while "pong" not in (message := socket.receive_json()):
            if "error" in message:
                return message["error"]
    with client.websocket_connect(url) as socket:
        return socket.receive_json()


def deal(app, host, table):
    async def start():
        async with (await app.state.room.open(table)).changing() as stored:
            stored.paused = False
            play.deal(stored)

    host.portal.call(start)


def fold(table, *clients):
    """End a heads-up hand, and wait until it is stored."""
    for client in clients:
        if (update := tell(client, table))["you"]["own"]["turn"]:
            tell(
                client,
                table,
                {"do": "act", "decision": update["table"]["decision"], "move": "fold"},
            )
    while not tell(clients[-1], table)["you"]["last_hand"]:
        time.sleep(0.01)


def seat(host, guest, called="Bob", **form):
    table = host.post("/api/tables", json=form).json()["id"]
    guest.get(f"/t/{table}")
    assert tell(guest, table, {"do": "sit", "name": called})["you"]["name"] == called
    return table
