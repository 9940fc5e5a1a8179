"""Lets through only those of a client's MQTT 3.1.1 packets that it needs in order to listen.

Any page that a browser opens can reach a WebSocket on loopback. So such a client may not publish,
and its CONNECT is replaced by ours: a will would publish for it, and a client id of its own
choosing could displace the controller. amqtt's own WebSocket listener cannot stand in for this,
because it displaces the old client before it asks any plug-in about the new one.

Each packet is read and then written afresh, so nothing can be hidden inside one.
"""

from collections.abc import AsyncIterator

from amqtt.adapters import BufferReader, ReaderAdapter
from amqtt.errors import AMQTTError, MQTTError, NoDataError
from amqtt.mqtt import packet as kinds
from amqtt.mqtt.connect import ConnectPacket, ConnectPayload, ConnectVariableHeader
from amqtt.mqtt.disconnect import DisconnectPacket
from amqtt.mqtt.packet import MQTTFixedHeader, MQTTPacket
from amqtt.mqtt.pingreq import PingReqPacket
from amqtt.mqtt.subscribe import SubscribePacket
from amqtt.mqtt.unsubscribe import UnsubscribePacket

from tablectl.mqtt.topics import PAGES_ACCOUNT

LONGEST_PACKET = 2000
MOST_SUBSCRIBED = 4000  # This is the bytes of all of one client's SUBSCRIBE packets.
VERSION_3_1_1 = ("MQTT", 4)


class NotAllowedError(Exception):
    """The client is to be disconnected, and told this."""


async def allowed_packets(client: ReaderAdapter) -> AsyncIterator[bytes]:
    """Gives what the broker may be sent, until the client has gone."""
    rewrite = _our_connect
    subscribed = 0
    try:
        while header := await MQTTFixedHeader.from_stream(client):
            if header.remaining_length > LONGEST_PACKET:
                raise NotAllowedError(f"the limit on a packet is {LONGEST_PACKET} bytes")
            if header.packet_type == kinds.SUBSCRIBE:
                subscribed += header.bytes_length + header.remaining_length
            if subscribed > MOST_SUBSCRIBED:
                raise NotAllowedError(f"the limit on subscriptions is {MOST_SUBSCRIBED} bytes")
            body = BufferReader(await client.read(header.remaining_length))
            packet = await rewrite(header, body)
            yield packet.to_bytes()
            rewrite = _only_to_listen
    except (AMQTTError, MQTTError, NoDataError):
        raise NotAllowedError("that is not a packet of MQTT 3.1.1") from None


async def _our_connect(header: MQTTFixedHeader, body: BufferReader) -> MQTTPacket:
    theirs = await ConnectVariableHeader.from_stream(body, header)
    version = (theirs.proto_name, theirs.proto_level)
    if header.packet_type != kinds.CONNECT or version != VERSION_3_1_1:
        raise NotAllowedError("connect by MQTT 3.1.1")
    flags = ConnectVariableHeader.CLEAN_SESSION_FLAG | ConnectVariableHeader.USERNAME_FLAG
    return ConnectPacket(
        variable_header=ConnectVariableHeader(flags, theirs.keep_alive),
        payload=ConnectPayload(client_id="", username=PAGES_ACCOUNT),
    )


async def _only_to_listen(header: MQTTFixedHeader, body: BufferReader) -> MQTTPacket:
    match header.packet_type:
        case kinds.SUBSCRIBE:
            asked = await SubscribePacket.from_stream(body, header)
            # A page may not acknowledge a message, so it is granted only QoS 0.
            topics = [(topic, 0) for topic, _ in asked.payload.topics]
            return SubscribePacket.build(topics, asked.variable_header.packet_id)
        case kinds.UNSUBSCRIBE:
            asked = await UnsubscribePacket.from_stream(body, header)
            return UnsubscribePacket.build(asked.payload.topics, asked.variable_header.packet_id)
        case kinds.PINGREQ:
            return PingReqPacket()
        case kinds.DISCONNECT:
            return DisconnectPacket()
        case _:
            raise NotAllowedError("this listener is read-only")
