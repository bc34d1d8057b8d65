using System;
using System.Runtime.InteropServices;

namespace Cluefall.Runtime
{
    /// <summary>The functions of cluefall.h. They take only numbers and pointers, so nothing is marshalled.</summary>
    static unsafe class Native
    {
        public const uint Interface = 1;

#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "cluefall_ffi";
#endif

        [StructLayout(LayoutKind.Sequential)]
        public struct Entry { public byte* Id, Name, Kind, File; }

        [StructLayout(LayoutKind.Sequential)]
        public struct LevelInfo { public byte* Id, Name, Hash; }

        /// <summary>An element, a colour or a property.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct TextPair { public byte* First, Second; }

        [StructLayout(LayoutKind.Sequential)]
        public struct Move { public byte* Text; public CellPoint* Cells; public int CellCount, Booster; }

        [StructLayout(LayoutKind.Sequential)]
        public struct Goal { public byte* Description; public GoalKind Kind; public int Element, Color, Count; }

        [StructLayout(LayoutKind.Sequential)]
        public struct Booster { public byte* Name, Title; public int CellCount, IsUsable; }

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern uint cluefall_interface();
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte* cluefall_error();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern ErrorCode cluefall_pack_read(byte* text, UIntPtr length, IntPtr* pack);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern ErrorCode cluefall_pack_entries(IntPtr pack, Entry** items, UIntPtr* count);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern ErrorCode cluefall_pack_level(IntPtr pack, UIntPtr index, byte* text, UIntPtr length, IntPtr* level);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void cluefall_pack_free(IntPtr pack);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern ErrorCode cluefall_level_info(IntPtr level, LevelInfo** result);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern ErrorCode cluefall_level_properties(IntPtr level, TextPair** items, UIntPtr* count);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern ErrorCode cluefall_level_start(IntPtr level, ulong seed, Feedback feedback, int lives, IntPtr* game);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern ErrorCode cluefall_level_restore(IntPtr level, byte* text, UIntPtr length, IntPtr* game);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void cluefall_level_free(IntPtr level);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern ErrorCode cluefall_game_play(IntPtr game, byte* text);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern ErrorCode cluefall_game_status(IntPtr game, GameStatus* status);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern ErrorCode cluefall_game_legal_moves(IntPtr game, Move** items, UIntPtr* count);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern ErrorCode cluefall_game_hint(IntPtr game, Move** result);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern ErrorCode cluefall_game_save(IntPtr game, byte** result);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern ErrorCode cluefall_game_replay(IntPtr game, byte** result);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern ErrorCode cluefall_game_events(IntPtr game, PuzzleEvent** items, UIntPtr* count);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern ErrorCode cluefall_game_pieces(IntPtr game, Piece** items, UIntPtr* count);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern ErrorCode cluefall_game_selection(IntPtr game, CellPoint** items, UIntPtr* count);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern ErrorCode cluefall_game_cells(IntPtr game, UIntPtr board, CellInfo** items, UIntPtr* count);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern ErrorCode cluefall_game_goals(IntPtr game, UIntPtr board, Goal** items, UIntPtr* count);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern ErrorCode cluefall_game_elements(IntPtr game, TextPair** items, UIntPtr* count);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern ErrorCode cluefall_game_colors(IntPtr game, TextPair** items, UIntPtr* count);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern ErrorCode cluefall_game_boosters(IntPtr game, Booster** items, UIntPtr* count);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern ErrorCode cluefall_game_clues(IntPtr game, ClueInfo** items, UIntPtr* count);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern ErrorCode cluefall_game_pointer(IntPtr game, PointerAction action, float x, float y, Move** result);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern ErrorCode cluefall_game_choose_booster(IntPtr game, byte* name, Move** result);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern ErrorCode cluefall_game_choose_mark(IntPtr game, byte* key);
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void cluefall_game_free(IntPtr game);
    }
}
