import asyncio
import socket
import struct
import sys

from p2p.net.accepting import accept, listen


def test_callers_who_reset_before_they_are_accepted_stop_nothing():
    async def heard(listening, port):
        callers = asyncio.Queue()

        def meet(connection, caller):
            connection.close()
            callers.put_nowait(caller.port)

        accepting = asyncio.create_task(accept(listening, meet))
        while await asyncio.wait_for(callers.get(), 30) != port:
            pass
        return not accepting.done()

    with listen("127.0.0.1", 0, insist=True) as listening:
        linger = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
        for _ in range(5):
            with socket.create_connection(listening.getsockname()) as rude:
                rude.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
        with socket.create_connection(listening.getsockname()) as polite:
            assert asyncio.run(heard(listening, polite.getsockname()[1]))
