# This file is part of xface. It is subject to the license terms in the LICENSE file found in the
# top-level directory of this distribution.

"""Serves a picture as live H.264 through GStreamer's RTSP server, on loopback, to the user ann.

Usage: rtsp_camera.py PICTURE.png PASSWORD PORT_FILE. It writes its port to that file. It reads the picture again
for each client, drops its clients at each line of its input, and ends with its input.
"""

import os
import sys
from pathlib import Path

import gi

gi.require_version("Gst", "1.0")
gi.require_version("GstRtspServer", "1.0")
from gi.repository import GLib, Gst, GstRtspServer  # noqa: E402


def create_server(picture: str, password: str) -> GstRtspServer.RTSPServer:
    factory = GstRtspServer.RTSPMediaFactory()
    factory.set_launch(
        f"filesrc location={picture} ! pngdec ! videoconvert ! imagefreeze is-live=true"
        " ! video/x-raw,format=I420,framerate=10/1 ! x264enc tune=zerolatency key-int-max=5 ! rtph264pay name=pay0"
    )
    factory.add_role_from_structure(
        Gst.Structure.new_from_string("user, media.factory.access=true, media.factory.construct=true")
    )
    token = GstRtspServer.RTSPToken()
    token.set_string("media.factory.role", "user")
    authentication = GstRtspServer.RTSPAuth()
    authentication.add_basic(GstRtspServer.RTSPAuth.make_basic("ann", password), token)

    server = GstRtspServer.RTSPServer(address="127.0.0.1", service="0")
    server.set_auth(authentication)
    server.get_mount_points().add_factory("/door", factory)
    server.attach()
    return server


def main(picture: str, password: str, port_file: str) -> None:
    Gst.init(None)
    server = create_server(picture, password)
    Path(port_file).write_text(str(server.get_bound_port()))

    def obey(descriptor: int, _: GLib.IOCondition) -> bool:
        if not os.read(descriptor, 1):
            os._exit(0)
        server.client_filter(lambda *_: GstRtspServer.RTSPFilterResult.REMOVE)
        return True

    GLib.io_add_watch(sys.stdin.fileno(), GLib.PRIORITY_DEFAULT, GLib.IO_IN | GLib.IO_HUP, obey)
    GLib.MainLoop().run()


if __name__ == "__main__":
    main(*sys.argv[1:])
