"""The article record, its cleaning, and its parse."""
