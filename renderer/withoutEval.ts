import { z } from 'zod';

// The content policy forbids eval, which zod would probe for as its first schema is made.
z.config({ jitless: true });
