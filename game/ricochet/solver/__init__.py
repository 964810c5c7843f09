"""The optimal solver. It loads NumPy, so only workers import it."""
