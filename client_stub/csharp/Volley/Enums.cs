// The constants of volley.h, which explains each. A later library may give values that are not here.
using System;

namespace Volley
{
    public enum Result { Ok, BadArgument, WrongState, ShortBuffer, NotSent, Failed }

    public enum ConnectionState { Idle, Connecting, Playing, Reconnecting, Ended }

    public enum Ending
    {
        None, Left, MatchOver, Unreachable, Refused, RoomFull, ServerFull, WrongVersion, Lost,
        Replaced, Kicked, Closed, Malformed,
    }

    public enum Category { None, Player, Enemy, Pickup, Bullet, Weapon, Entity, Class, Button }

    public enum FieldType { Boolean, Number, Choice, Text }

    public enum Movement { Straight, Accelerate, Wave, Lob, Steered, Orbit, Cone, Curve }

    public enum GameEventType
    {
        None, Level, Joined, Left, Hit, Death, Beam, Blast, Shot, ShotRefused, Message, Value, Result,
    }

    public enum Refusal { None, Cap, Cooldown, Dead, Disconnected, Rules }

    /// <summary>For a game's own, see <see cref="Game.Button"/>.</summary>
    [Flags]
    public enum Buttons { None = 0, Fire = 1, AltFire = 2, Dash = 4 }

    [Flags]
    public enum Traits
    {
        None = 0, Own = 1, Hostile = 2, Predicted = 4, InView = 8, Invulnerable = 16, Dashing = 32,
        BlocksBodies = 64, BlocksBullets = 128, Sensor = 256, Bot = 512,
    }
}
