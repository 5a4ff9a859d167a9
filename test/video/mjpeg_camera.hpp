// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_TEST_MJPEG_CAMERA_HPP
#define XFACE_TEST_MJPEG_CAMERA_HPP

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <functional>
#include <stdexcept>
#include <string>
#include <thread>

namespace scenes {

/// A network camera on the loopback interface, which serves one client at a time.
class MjpegCamera
{
public:
    struct Client
    {
        int socket;
        int number; ///< How many came before

        /// Returns false once the client has gone.
        bool send(const std::string& jpeg) const
        {
            return sendBytes("--frame\r\nContent-Type: image/jpeg\r\nContent-Length: " +
                             std::to_string(jpeg.size()) + "\r\n\r\n" + jpeg + "\r\n");
        }

        bool sendBytes(const std::string& bytes) const
        {
            return ::send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL) > 0;
        }

        /// Sends nothing until the client goes.
        void stall() const
        {
            char ignored[256];
            while (read(socket, ignored, sizeof ignored) > 0)
                continue;
        }
    };

    /// The connection is closed when `serve` returns.
    explicit MjpegCamera(const std::function<void(const Client&)>& serve)
    {
        sockaddr_in place = {};
        place.sin_family = AF_INET;
        place.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        socklen_t size = sizeof place;
        auto* general = reinterpret_cast<sockaddr*>(&place);
        if (bind(listener_, general, size) != 0 || listen(listener_, 4) != 0 ||
            getsockname(listener_, general, &size) != 0)
            throw std::runtime_error("cannot listen on the loopback interface");
        port_ = ntohs(place.sin_port);
        server_ = std::thread([this, serve] {
            for (Client client{}; (client.socket = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;
                 ++client.number)
            {
                char request[4096];
                if (read(client.socket, request, sizeof request) > 0 &&
                    client.sendBytes("HTTP/1.0 200 OK\r\n"
                                     "Content-Type: multipart/x-mixed-replace;boundary=frame\r\n\r\n"))
                    serve(client);
                close(client.socket);
            }
        });
    }

    ~MjpegCamera()
    {
        shutdown(listener_, SHUT_RDWR);
        server_.join();
        close(listener_);
    }

    std::string address(const std::string& user = "") const
    {
        return "http://" + user + "127.0.0.1:" + std::to_string(port_) + "/door";
    }

private:
    int listener_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    int port_ = 0;
    std::thread server_;
};

} // namespace scenes

#endif
